// What the screen says and offers while hands are entered, by the words on its buttons.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BOB,
  CY,
  DEE,
  G,
  G1,
  G2,
  NAMES,
  TestPhone,
  dealt,
  gameOf,
  withHand,
} from "./test_phone.js";

const ownPhone = (me, game = gameOf()) => new TestPhone(game, { me, phones: NAMES });
const offline = (phone) => phone.hear({ type: "link", linked: false });

test("a round closes with its result, and one tap goes on", () => {
  const [phone, other] = [new TestPhone(), new TestPhone()];
  phone.keys("2S 3S");
  phone.says("Ann’s cards 5 so far");
  phone.keys("4S | 3H 5H 6H | 4D 5D 7D");
  phone.says("Dee needs 15 or less (16 is a tie).");
  phone.keys("8C 9C KC");
  other.sees(gameOf(G1));
  for (const each of [phone, other]) {
    each.says("Dee is eaten", "Dee discards. The others keep their 3 unplayed cards");
    assert.deepEqual(each.reads("strong"), ["9", "14", "16", "30"]);
  }
  phone.press("Start round 2");
  assert.deepEqual(phone.reads("strong"), ["9", "14", "16", "4th", "Ann’s cards"]);
  phone.keys("2H 6S 7S");
  other.sees(gameOf(`${G1} / 2H 6S 7S`));
  assert.equal(other.mode.tag, "result");
});

test("with a phone each, the keys give way to my cards and the missing hands", () => {
  const phone = ownPhone("Ann");
  phone.keys("2S 3S 4S");
  assert.deepEqual(phone.reads("mine"), ["2♠3♠4♠✓ 9 points"]);
  phone.says("Waiting for Bob, Cy and Dee.");
  phone.saveAll();
  phone.sees(withHand(phone.state.games.first, 1, BOB, "3H 5H 6H"));
  assert.deepEqual(phone.reads("enter"), ["Enter Cy’s cards", "Enter Dee’s cards"]);
  phone.press("Enter Cy’s cards");
  phone.keys("4D 5D 7D");
  assert.deepEqual([phone.written, phone.tray], ["2S 3S 4S | 3H 5H 6H | 4D 5D 7D | -", "no keys"]);
});

test("whoever is eaten watches the next round", () => {
  const phone = ownPhone("Dee");
  phone.sees(gameOf(G1));
  phone.press("Watch round 2");
  phone.sees(gameOf(`${G1} / 2H 6S 7S`));
  assert.deepEqual([phone.tray, phone.reads("seat")[0]], ["no keys", "Ann 24 2♥6♠7♠"]);
  phone.says("Waiting for Bob and Cy.");
});

test("a card that is out says who laid it, and the refusal leads to the older hand", () => {
  const phone = new TestPhone(gameOf(G1));
  assert.equal(phone.control("King of clubs").attributes.title, "\u2068Dee\u2069 laid that card");
  phone.keys("2H KC 6S");
  phone.says("Dee already laid K♣ in round 1. Tap the right card.");
  assert.deepEqual(phone.reads("wrong"), ["K♣"]);
  phone.press("Fix Dee’s hand");
  assert.deepEqual([phone.reads("strong").at(-1), phone.tray], ["Round 1: Dee", "1-4 8C 9C"]);
  phone.keys("QC");
  assert.equal(phone.written, `${G1.replace("KC", "QC")} / 2H KC 6S | - | -`);
});

test("a second refusal explains the deal that allows it, which is sent with the hand", () => {
  const phone = new TestPhone(gameOf(G2));
  phone.keys("KC 5S 6D KC");
  phone.press("Change the deal", "Change the deal: Fresh hands 6 new cards each round.");
  const { rules, hands } = phone.calls.at(-1).body.move;
  assert.deepEqual([rules.deal, hands[0].cards.toSorted()], ["fresh", ["5S", "6D", "KC"]]);
});

test("a refused hand outlasts a cancelled fix", () => {
  const phone = new TestPhone(gameOf("2S 3S 4S"));
  phone.keys("2S 5H 6H");
  phone.press("Fix Ann’s hand", "Cancel");
  assert.equal(phone.tray, "1-2 (2S) 5H 6H");
});

test("a hand that the server's game rules out is in the tray after a reload", () => {
  const before = new TestPhone();
  before.keys("2S 3S 4S | 3H 5H 6H");
  const game = withHand(gameOf(), 1, DEE, "2S 9C KC");
  before.reply({ game, saved: false });
  before.says("Dee already laid 2♠.");
  const phone = new TestPhone(game, { kept: before.state });
  assert.equal(phone.tray, "1-1 (2S) 3S 4S");
  phone.keys("2H");
  phone.saveAll();
  assert.equal(phone.written, "2H 3S 4S | 3H 5H 6H | - | 2S 9C KC");
});

test("an abandoned game says so, and is resumed", () => {
  const phone = new TestPhone(gameOf(G1));
  phone.sees({ ...gameOf(G1), abandoned: true, version: 9 });
  phone.says("This game is abandoned");
  phone.press("Resume the game");
  assert.equal(phone.calls.at(-1).body.move.abandoned, false);
  assert.equal(phone.sheet.abandoned, false);
});

test("different cards for one turn are a question, and the same cards are none", () => {
  const [other, same] = [new TestPhone(), new TestPhone()];
  other.keys("2S 3S");
  other.sees(gameOf("5H 6H 7H"));
  other.keys("4S");
  other.says("Someone else entered 5♥ 6♥ 7♥ for Ann");
  assert.deepEqual(other.calls, []);
  other.press("Save 2♠ 3♠ 4♠");
  assert.deepEqual(other.calls.at(-1).body.move.hands[0].cards, ["2S", "3S", "4S"]);

  same.keys("4 3");
  same.sees(gameOf("2S 3S 4S"));
  same.keys("2");
  assert.deepEqual([same.written, same.tray, same.calls], ["2S 3S 4S | - | - | -", "1-2", []]);
});

test("a seat that is tapped for its next hand says what it has", () => {
  const phone = new TestPhone(gameOf("2S 3S 4S"));
  phone.press("Ann");
  phone.keys("2H 6S 7S");
  phone.says("Ann already has 2♠ 3♠ 4♠ in round 1");
});

test("a tie that another phone settled first is told", () => {
  const tied = gameOf("2S 3S 4S | 3H 5H 6H | 8C 9C KC | 8D 9D KD");
  const [near, far] = [new TestPhone(tied), new TestPhone(tied)];
  far.says("Cy and Dee are tied");
  far.press("Cy lost");
  near.press("Dee lost");
  far.reply({ game: { ...near.sheet, version: tied.version + 1 }, saved: false });
  far.says("Dee is eaten", "Another phone settled that tie first");
});

test("with no server, the screen says how to go on and what is not saved", () => {
  const phone = ownPhone("Bob");
  offline(phone);
  phone.says("No connection");
  phone.keys("8C 9C KC");
  phone.says("Not saved yet", "1 game is only on this phone", "Any one phone can carry on");
  assert.doesNotMatch(phone.text, /Play again/);
});

for (const answer of [null, { status: 503, data: { detail: "Not saved." } }]) {
  test(`a hand is kept and sent again after ${answer?.status ?? "no answer"}`, () => {
    const phone = new TestPhone();
    phone.keys("2S 3S 4S");
    phone.hear({ type: "answered", call: phone.calls[0], answer });
    phone.says("Not saved yet");
    phone.hear({ type: "tick" }, 2000);
    assert.deepEqual([phone.calls.length, phone.calls[1]], [2, phone.calls[0]]);
    // The first did land.
    phone.reply({ game: gameOf("2S 3S 4S"), saved: false });
    assert.deepEqual([phone.state.outbox, phone.question], [[], undefined]);
  });
}

test("going home is taken back from the seat", () => {
  const phone = new TestPhone(gameOf(G1));
  phone.press("Bob", "More for Bob", "Went home");
  assert.match(phone.reads("seat")[BOB - 1], /went home/);
  phone.reply({ game: { ...phone.sheet, version: 9 }, saved: true });
  phone.press("Bob", "Has not gone home");
  assert.doesNotMatch(phone.reads("seat")[BOB - 1], /went home/);
  assert.deepEqual(phone.calls.at(-1).body.move.left, []);
});

test("someone who waits is told so, and Play again names them", () => {
  const phone = new TestPhone(gameOf(G2), { me: "Eve", waiting: "Eve" });
  assert.deepEqual(
    [phone.tray, phone.reads("h2")],
    ["no keys", ["You sit this game out, and play the next"]],
  );
  phone.sees(gameOf(G));
  phone.says("by 14 points", "Eve in for Dee · Bob deals");
  phone.press("Same players");
  assert.deepEqual(phone.calls.at(-1).body.players, NAMES);
});

for (const [how, fields, players, main] of [
  ["has a rematch", { next: "game-2" }, ["Eve", "Flo"], "Back to my table"],
  ["most have left", {}, NAMES.slice(0, CY), "Back to my table"],
  ["one player has left", {}, ["Dee", "Eve", "Flo", "Gus"], "Play again"],
]) {
  test(`a game that ${how} offers ${main}`, () => {
    const games = [gameOf(G, fields), dealt(2, players)];
    const phone = new TestPhone(games[1], { games });
    phone.opens("/games/first");
    phone.streams(games);
    assert.deepEqual(phone.all("primary"), [phone.control(main)]);
  });
}

test("Play again keeps the rules, and asks about a game that another phone dealt apart", () => {
  const rules = { ...gameOf().rules, jokers: true };
  const phone = new TestPhone(gameOf(G, { rules }));
  phone.press("Play again");
  assert.deepEqual([phone.calls[0].body.rules, phone.calls[0].body.dealer], [rules, BOB]);
  phone.keys("AS AH AD");
  phone.reply({ game: gameOf(G1, { id: "second" }), ours: false, together: true });
  phone.says("Another phone has also dealt a game");
  phone.press("Another game");
  assert.deepEqual(phone.calls.at(-1).body.apart, ["second"]);
});
