import { people, textOf } from "../live/test_phone.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { modeOf } from "../../../static/js/live/state/modes.js";
import { coachSays } from "../../../static/js/practice/coach.js";
import { LEARNER, cardsHeld, lowestOf, without } from "../../../static/js/practice/deal.js";
import { newPractice, play, sheetOf, tappedIn } from "../../../static/js/practice/game.js";
import { practiceScreen } from "../../../static/js/practice/screen.js";
import { RANKS, SUITS, rankOf, sumOf } from "../../../static/js/rules/cards.js";
import { handsOn, placeOf, winnerOf } from "../../../static/js/rules/sheet.js";

const SEEDS = Array.from({ length: 150 }, (_, index) => index);
const DECK = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));
const highestOf = (held) => without(held, lowestOf(held));
const elementsIn = (parts) =>
  parts.flatMap((part) => (part?.tag ? [part, ...elementsIn(part.children)] : []));

class Learner {
  now = 1000;

  constructor(seed, own) {
    this.practice = newPractice(own, { at: this.now, luck: seed / SEEDS.length });
  }

  tap(type, fields = {}) {
    this.now += 500;
    this.practice = play(this.practice, { type, ...fields, at: this.now, luck: 0.5, spot: null });
  }

  lay(cards) {
    for (const card of cards) this.tap("card", { card });
  }

  /** Plays to the end, and yields at every screen. */
  *screens(choose) {
    for (let screens = 0; screens < 10; screens++) {
      yield this.mode;
      if (this.mode === "over") return;
      if (this.mode === "entering") this.lay(choose(this.held));
      else if (this.mode === "tied") this.tap("tie", { eaten: "lots" });
      else this.tap("go-on");
    }
    assert.fail("The game does not end.");
  }

  get mode() {
    return modeOf(this.practice.state).tag;
  }

  get sheet() {
    return sheetOf(this.practice);
  }

  get held() {
    return cardsHeld(this.sheet, this.practice.seed)[LEARNER];
  }

  get hears() {
    return textOf(coachSays(this.practice));
  }

  get elements() {
    const { heading, main } = practiceScreen(this.practice, false);
    return elementsIn([...heading, ...main]);
  }
}

test("whoever lays their lowest sees three rounds with no tie, and wins or loses by luck", () => {
  const places = new Set();
  for (const seed of SEEDS) {
    const learner = new Learner(seed);
    const modes = [...learner.screens(lowestOf)].join(" ");
    assert.equal(modes, "entering result entering result entering over");
    assert.ok(learner.sheet.rounds.every(({ reason }) => reason === "highest"));
    places.add(placeOf(learner.sheet, LEARNER));
  }
  assert.deepEqual([...places].sort(), [1, 2]);
});

test("the cards come from one deck by the classic deal, and the computers lay their lowest", () => {
  for (const seed of SEEDS) {
    const learner = new Learner(seed);
    Array.from(learner.screens(seed % 2 ? lowestOf : highestOf));
    const { sheet, practice } = learner;
    const gone = [];
    sheet.rounds.forEach(({ seats, hands, eaten }, index) => {
      const held = cardsHeld(sheet, practice.seed, index + 1);
      const inSight = [...gone, ...seats.flatMap((seat) => held[seat])];
      assert.equal(new Set(inSight).size, gone.length + 6 * seats.length);
      assert.ok(inSight.every((card) => DECK.includes(card)));
      for (const seat of seats) {
        gone.push(...(seat === eaten ? held[seat] : hands[seat]));
        if (seat !== LEARNER) assert.deepEqual(hands[seat], lowestOf(held[seat]));
        if (index !== 1) continue;
        const first = cardsHeld(sheet, practice.seed, 1)[seat];
        assert.deepEqual(held[seat].slice(0, 3), without(first, sheet.rounds[0].hands[seat]));
      }
    });
  }
});

test("eaten or tied, the game goes to its end with nothing unsent and only its own controls", () => {
  const seen = new Set();
  const ways = [highestOf, (held) => held.slice(1, 4).map(rankOf), (held) => held.slice(2, 5)];
  for (const seed of SEEDS) {
    for (const choose of ways) {
      const learner = new Learner(seed);
      for (const mode of learner.screens(choose)) {
        seen.add(mode);
        const text = learner.elements.map(textOf).join(" ");
        assert.match(text, /Practice/);
        assert.ok(text.includes(learner.hears));
        assert.doesNotMatch(text, /Not saved|only on this phone|End the night|Play again|Joker/);
        assert.ok(learner.elements.every(({ tag }) => tag !== "a"));
      }
      assert.ok(winnerOf(learner.sheet));
      assert.deepEqual(learner.practice.state.outbox, []);
      seen.add(placeOf(learner.sheet, LEARNER));
    }
  }
  assert.deepEqual([...seen].sort(), [1, 2, 3, 4, "entering", "over", "result", "tied"]);
});

test("a card that is not held is refused by name, and the next key goes on", () => {
  const learner = new Learner(1);
  const { held } = learner;
  const absent = RANKS.find((rank) => !held.map(rankOf).includes(rank));
  learner.lay([`${absent}H`]);
  assert.equal(learner.hears, `You have no ${absent}♥. Pick one of your 6 cards.`);
  learner.lay([absent]);
  assert.deepEqual(tappedIn(learner.practice), []);
  learner.lay([held[0]]);
  assert.deepEqual(tappedIn(learner.practice), [held[0]]);
  assert.match(learner.hears, /corner/);
});

test("a rank counts as often as it is held, and a second tap takes a card out", () => {
  const learner = new Learner(1);
  const ranks = learner.held.map(rankOf);
  const single = learner.held.find((card) => ranks.filter((r) => r === rankOf(card)).length === 1);
  learner.lay([single, rankOf(single)]);
  assert.match(learner.hears, /^You have no other/);
  learner.lay([single]);
  assert.deepEqual(tappedIn(learner.practice), []);
});

test("a rank alone lays one card of a pair, and never the one that is laid with its suit", () => {
  assert.deepEqual(without(["2S", "2H", "2D", "9C"], ["2", "2S"]), ["2D", "9C"]);
});

test("three that are not the lowest are laid, and the coach says what they cost", () => {
  const learner = new Learner(1);
  const { held } = learner;
  learner.lay(highestOf(held));
  assert.deepEqual(handsOn(learner.sheet)[0].cards, highestOf(held));
  const extra = sumOf(highestOf(held)) - sumOf(lowestOf(held));
  assert.match(learner.hears, new RegExp(`^Your lowest 3 were .*: ${extra} points less`));
});

test("a high card gets a word at once, and a stray tap leaves the result's words", () => {
  const learner = new Learner(1);
  const [high, ...others] = highestOf(learner.held).toReversed();
  learner.lay([high]);
  assert.match(learner.hears, /^You have lower cards/);
  learner.lay(others);
  learner.tap("seat", { turn: { round: 1, seat: 1 } });
  assert.match(learner.hears, /^Your lowest 3 were/);
});

test("the coach has a new word at each step of a game", () => {
  const learner = new Learner(1);
  const heard = Array.from(learner.screens(lowestOf), () => learner.hears);
  const topics = [/lowest 3/, /highest total/, /kept 3 and drew 3/, /add up/, /final/, /real deck/];
  topics.forEach((topic, index) => assert.match(heard[index], topic));
});

test("the first hand's next key is pointed at, and no later hand's", () => {
  const learner = new Learner(1);
  const pointedAt = () =>
    learner.elements
      .filter(({ attributes }) => attributes.tap && attributes.class?.includes("pointed-at"))
      .map(({ attributes }) => attributes["data-card"]);
  for (const card of lowestOf(learner.held)) {
    assert.deepEqual(pointedAt(), [card]);
    learner.lay([card]);
  }
  learner.tap("go-on");
  assert.deepEqual(pointedAt(), []);
});

test("Undo takes back a card, and neither it nor a seat changes a hand that is laid", () => {
  const learner = new Learner(1);
  learner.lay(lowestOf(learner.held));
  learner.tap("go-on");
  const laid = handsOn(learner.sheet);
  learner.lay([learner.held[0]]);
  learner.tap("undo");
  assert.deepEqual(tappedIn(learner.practice), []);
  learner.tap("undo");
  learner.tap("seat", { turn: { round: 1, seat: 2 } });
  assert.match(learner.hears, /^In a real game/);
  assert.deepEqual([learner.mode, handsOn(learner.sheet)], ["entering", laid]);
});

test("a member plays as themselves, against three other creatures", () => {
  const [bob] = people("Bob");
  const { players } = new Learner(1, bob).sheet;
  assert.deepEqual(players[0], bob);
  assert.equal(new Set(players.map(({ creature }) => creature)).size, 4);
});
