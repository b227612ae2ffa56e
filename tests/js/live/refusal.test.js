// A hand that the deck rules out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newRound } from "../../../static/js/rules/sheet.js";
import { markedIn } from "../../../static/js/live/state/refusal.js";
import { clashText } from "../../../static/js/live/view/clashes.js";
import { ANN, BOB, CY, DEE, G1, G2, NAMES, TestPhone, gameOf, withHand } from "./test_phone.js";

const offered = (phone) => phone.choices.map(({ tag }) => tag);

function refused(hands) {
  const phone = new TestPhone();
  phone.keys(hands);
  assert.equal(phone.question, "impossible");
  return phone;
}

function clear(phone) {
  for (let cards = 3; cards > 0; cards--) phone.tap("undo");
}

test("the card at fault is marked, and the next key replaces it", () => {
  const phone = refused("2S 3S 4S | KH 2S QH");
  assert.equal(phone.tray, "1-2 KH (2S) QH");
  phone.keys("2H");
  assert.deepEqual([phone.written, phone.tray], ["2S 3S 4S | KH 2H QH | - | -", "1-3"]);
});

test("Undo takes it out", () => {
  const phone = refused("2S 3S 4S | KH 2S QH");
  phone.tap("undo");
  assert.equal(phone.tray, "1-2 KH QH");
});

test("quick taps on Undo empty the hand, and take back no other", () => {
  const phone = refused("2S 3S 4S | KH 2S QH");
  for (const after of [500, 100, 100, 100]) phone.tap("undo", {}, after);
  assert.deepEqual([phone.tray, phone.written], ["1-2", "2S 3S 4S | - | - | -"]);
});

test("on one phone, a hand that is cleared keeps the pad", () => {
  const phone = refused("2S 3S 4S | 2S KH QH");
  clear(phone);
  phone.keys("2H KH QH");
  assert.deepEqual([phone.written, phone.tray], ["2S 3S 4S | 2H KH QH | - | -", "1-3"]);
});

for (const [how, start] of [
  ["cleared", clear],
  ["tapped again", () => {}],
]) {
  test(`a refused hand that is ${how} is no final`, () => {
    const players = NAMES.slice(0, 3).map((name) => ({ id: name, name }));
    const empty = gameOf("", { players, rounds: [newRound([ANN, BOB, CY])] });
    const game = withHand(withHand(empty, 1, BOB, "K K 2"), 1, CY, "K K A");
    const phone = new TestPhone(game, { me: "Ann", phones: NAMES });
    phone.keys("K 3 4");
    start(phone);
    phone.keys("Q 3 4");
    phone.saveAll();
    assert.deepEqual([phone.written, phone.mode.tag], ["Q 3 4 | K K 2 | K K A", "result"]);
  });
}

test("a neighbour's suited cards after one's own leave round 2 to be round 2", () => {
  const phone = new TestPhone(withHand(gameOf(), 1, BOB, "3H 5H 6H"), { me: "Ann", phones: NAMES });
  phone.keys("2S 3S 4S | 3H 5H 6H");
  phone.saveAll();
  phone.sees(gameOf(G1));
  phone.tap("go-on");
  assert.equal(phone.tray, "2-1");
});

function* orders([first, ...rest]) {
  if (!first) return yield [];
  for (const order of orders(rest)) {
    for (let at = 0; at <= order.length; at++) yield order.toSpliced(at, 0, first);
  }
}

for (const [before, typed, real] of [
  ["2S 3S 4S", "2S KH QH", "2H KH QH"],
  ["2 2 3 | 2 2 4", "K Q 2", "K Q 5"],
  ["2 2 3 | 2 2 4", "K Q 2", "K Q K"],
  ["2 2 3 | 2 5 4", "2 2 7", "2 6 7"],
  ["2 2 3 | 2 2 4", "5 5 2", "5 5 7"],
  ["4 4 3 | 4 5 6", "4C 4H KC", "8C 4H KC"],
  ["4 4 3 | 4 5 6", "4C 4H KC", "4C 8H KC"],
]) {
  test(`${typed} is refused, and ${real} tapped whole in any order is that hand alone`, () => {
    for (const order of orders(real.split(" "))) {
      const phone = refused(`${before} | ${typed}`);
      const { seat } = phone.mode.marked.hand;
      phone.keys(order.join(" "));
      assert.deepEqual(phone.sheet.rounds[0].hands[seat].toSorted(), order.toSorted(), `${order}`);
      assert.equal(phone.tray, `1-${seat + 1}`, `${order}`);
    }
  });
}

test("the next player's cards after a mended hand are theirs", () => {
  const phone = refused("2 2 3 | 2 2 4 | K Q 2");
  phone.keys("5 | K 8 Q");
  assert.equal(phone.written, "2 2 3 | 2 2 4 | K Q 5 | K 8 Q");
});

test("a rank that would make a pair is offered, since it may begin the hand again", () => {
  const phone = refused("2 2 3 | 2 2 4 | K Q 2");
  phone.keys("K");
  assert.deepEqual(phone.choices, [{ tag: "save", cards: ["K", "Q", "K"] }]);
  phone.answer("save");
  assert.deepEqual([phone.written, phone.tray], ["2 2 3 | 2 2 4 | K Q K | -", "1-4"]);
});

test("of two cards of a rank that is one too many, either may be the typo", () => {
  const phone = refused("4 4 3 | 4 5 6 | 4C 4H KC");
  assert.equal(phone.tray, "1-3 (4C) (4H) KC");
  phone.keys("8C 8C");
  assert.deepEqual(
    phone.choices.map(({ cards }) => cards.join(" ")),
    ["4C 8C KC", "8C 4H KC"],
  );
});

test("a joker can take the wrong card's place", () => {
  const phone = new TestPhone(gameOf("2S 3S 4S", { rules: { ...gameOf().rules, jokers: true } }));
  phone.keys("2S KH QH");
  phone.tap("panel", { tag: "joker" });
  phone.keys("JOKER=2");
  assert.equal(phone.written, "2S 3S 4S | JOKER=2 KH QH | - | -");
});

for (const [how, lead] of [
  ["its button", (phone) => phone.answer("mend")],
  ["its seat", (phone) => phone.seat(1, ANN)],
]) {
  test(`the older hand is mended by way of ${how}, and both are saved`, () => {
    const phone = refused("2S 3S 4S | 2S KH QH");
    lead(phone);
    phone.keys("2D");
    assert.deepEqual([phone.written, phone.tray], ["3S 4S 2D | 2S KH QH | - | -", "1-3"]);
  });
}

test("the keys go when another phone mends the older hand", () => {
  const phone = new TestPhone(gameOf("2S 3S 4S"));
  phone.keys("2S KH QH");
  phone.sees(withHand(gameOf("2S 3S 4S"), 1, ANN, "2D 3S 4S"));
  assert.deepEqual([phone.written, phone.tray], ["2D 3S 4S | 2S KH QH | - | -", "no keys"]);
});

test("cards for another seat do not mend the refused hand", () => {
  const phone = refused("2S 3S 4S | 2S KH QH");
  phone.seat(1, CY);
  phone.keys("4D 5D 7D");
  assert.deepEqual([phone.written, phone.question], ["2S 3S 4S | - | - | -", "impossible"]);
});

test("nor do those meant for the next hand, when the server brings the refusal", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 4S");
  phone.reply({ game: withHand(gameOf(), 1, DEE, "2S 9C KC"), saved: false });
  assert.equal(phone.tray, "no keys");
  phone.answer("fix");
  assert.equal(phone.tray, "1-1 (2S) 3S 4S");
  phone.keys("2H");
  assert.deepEqual([phone.written, phone.tray], ["2H 3S 4S | - | - | 2S 9C KC", "1-2"]);
});

for (const [how, again] of [
  ["the same card", (phone) => phone.keys("KC")],
  ["the whole hand", (phone) => phone.keys("6D 5S KC")],
  ["Undo and the same card", (phone) => (phone.tap("undo"), phone.keys("KC"))],
]) {
  test(`another deal is offered only after a second refusal, by ${how}`, () => {
    const phone = new TestPhone(gameOf(G2));
    phone.keys("KC 5S 6D");
    assert.deepEqual(offered(phone), ["mend"]);
    again(phone);
    assert.deepEqual(offered(phone), ["mend", "other-deal"]);
    phone.answer("other-deal");
    phone.answer("rules");
    assert.deepEqual([phone.sheet.rules.deal, phone.tray], ["fresh", "3-2"]);
  });
}

test("another wrong card is no second refusal", () => {
  const phone = new TestPhone(gameOf(G2));
  phone.keys("KC 5S 6D 9C");
  assert.deepEqual([phone.tray, offered(phone)], ["3-1 (9C) 5S 6D", ["mend"]]);
});

test("a refused correction can be cancelled", () => {
  const phone = new TestPhone(gameOf(G1));
  phone.tap("hand", { turn: { round: 1, seat: ANN } });
  phone.keys("2S 3S KC");
  phone.answer("discard");
  assert.deepEqual([phone.written, phone.tray], [G1, "2-1"]);
});

for (const [before, hand, sentence] of [
  ["2S 3S 4S", "2S 8 9", "Ann already laid 2♠."],
  [G1, "KC 8 9", "Dee already laid K♣ in round 1."],
  ["2 2 3 | 2 4 5 | 2 6 7", "2 8 9", "All four 2s are already played, by Ann, Bob and Cy."],
  ["K K 3 | K 4 5", "K K 9", "That makes five Kings, counting Ann and Bob’s."],
  ["JOKER=1 3 4", "JOKER=2 JOKER=3 5", "That makes three jokers, counting Ann’s."],
  ["JOKER=1 JOKER=1 4", "JOKER=2 3 5", "Both jokers are already played, by Ann."],
  ["", "JOKER=1 JOKER=2 JOKER=3", "The deck has only two jokers."],
]) {
  test(`${hand} after ${before}: ${sentence}`, () => {
    const phone = new TestPhone(gameOf(before, { rules: { ...gameOf().rules, jokers: true } }));
    phone.keys(hand);
    const { question } = phone.mode;
    const said = clashText(phone.sheet, question.problem.clash, markedIn(question).hand.cards);
    assert.equal(said.replace(/\u2068|\u2069|\ufe0e/g, ""), sentence);
    assert.equal(phone.choices.length, before ? 1 : 0);
  });
}
