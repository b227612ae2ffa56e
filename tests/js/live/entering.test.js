import assert from "node:assert/strict";
import { test } from "node:test";
import { ANN, BOB, CY, DEE, G, G1, G2, TestPhone, gameOf, withHand } from "./test_phone.js";

const BOUNCE = 120;

test("with no server, each hand goes to the seat that was tapped", () => {
  const phone = new TestPhone();
  phone.keys("8C 9C KC | 3H 5H 6H | 4D 5D 7D | 2S 3S 4S");
  phone.tap("go-on");
  for (const [seat, cards] of [
    [DEE, "2H 6S 7S"],
    [CY, "3D 8H 9H"],
    [BOB, "10D JD QD"],
  ]) {
    phone.seat(2, seat);
    phone.keys(cards);
  }
  assert.equal(phone.written.split(" / ")[1], "10D JD QD | 3D 8H 9H | 2H 6S 7S");
  assert.deepEqual(
    phone.sheet.rounds.map(({ eaten }) => eaten),
    [ANN, BOB, null],
  );
});

test("so it does in seat order on Cy's phone", () => {
  const phone = new TestPhone(gameOf(G1), { me: "Cy" });
  for (const [seat, cards] of [
    [ANN, "2H 6S 7S"],
    [BOB, "3D 8H 9H"],
    [CY, "10D JD QD"],
  ]) {
    phone.seat(2, seat);
    phone.keys(cards);
  }
  phone.saveAll();
  assert.equal(phone.written, G2);
});

test("with no server, a tap on a hand of the result corrects it", () => {
  const phone = new TestPhone();
  phone.keys(G1);
  phone.seat(1, CY);
  phone.tap("take-out", { index: 2 });
  phone.keys("8D");
  assert.equal(phone.written, G1.replace("7D", "8D"));
});

test("a hand of someone who turns out to be eaten is asked about", () => {
  const phone = new TestPhone();
  phone.play("2S 3S 4S | 3H 5H 6H | AS AH AD | 8C 9C KC / 2H 6S 7S | 3D 8H 9H | 10D JD QD");
  phone.reply({ game: withHand(gameOf(), 1, CY, "4D 5D 7D"), saved: false });
  phone.saveAll();
  phone.answer("discard");
  phone.saveAll();
  assert.equal(phone.question, "eaten");
  phone.answer("move");
  assert.equal(phone.written, G2);
});

for (const hand of ["2S 3S 4S", "2 3 4"]) {
  test(`a bounce on the third card of ${hand} is one card`, () => {
    const phone = new TestPhone();
    phone.keys(hand);
    phone.tap("card", { card: hand.split(" ")[2] }, BOUNCE);
    assert.equal(phone.tray, "1-2");
  });
}

test("a real pair works at any speed", () => {
  const phone = new TestPhone();
  for (const card of ["5", "5", "7"]) phone.tap("card", { card }, 20);
  assert.equal(phone.written, "5 5 7 | - | - | -");
});

test("a slow second tap neither skips a result nor lays a card under its button", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 4S | 3H 5H 6H | 4D 5D 7D | 8C 9C KC");
  phone.tap("go-on", {}, 600);
  assert.equal(phone.mode.tag, "result");
  phone.tap("go-on");
  phone.tap("card", { card: "JC" }, 600);
  assert.equal(phone.tray, "2-1");
  phone.tap("card", { card: "2" });
  for (const card of ["6", "7", "7"]) phone.tap("card", { card }, 450);
  assert.deepEqual(phone.mode.draft.cards, ["7"]);
});

test("a bounce neither deals again nor lays a card in the new game", () => {
  const phone = new TestPhone(gameOf(`${G2} / 4H 5S 6D`));
  phone.keys("2C 7C 10C");
  phone.tap("again", {}, BOUNCE);
  assert.equal(phone.mode.tag, "over");
  phone.tap("again");
  phone.tap("card", { card: "5C" }, BOUNCE);
  assert.equal(phone.tray, "1-1");
});

for (const [was, again] of [
  ["2S 3S 4S", "2S 5S 4S"],
  ["2 3 4", "2 3 5"],
]) {
  test(`${was} is corrected to ${again} by tapping the whole hand again`, () => {
    const phone = new TestPhone();
    phone.keys(was);
    phone.tap("hand", { turn: { round: 1, seat: ANN } });
    phone.keys(again);
    assert.deepEqual([phone.written, phone.tray], [`${again} | - | - | -`, "1-2"]);
  });
}

test("a lit key takes its card out of a hand that is not full", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 2S");
  assert.equal(phone.tray, "1-1 3S");
});

test("a whole new hand on a filled seat replaces nothing unasked", () => {
  const phone = new TestPhone(gameOf("2S 3S 4S"));
  phone.seat(1, ANN);
  phone.keys("9H 10H JH");
  assert.deepEqual([phone.question, phone.calls], ["replace", []]);
});

for (const [before, cards, question] of [
  ["2S 3S 4S", "2S 3S 5S", undefined],
  ["2 3 4", "2 3 5", undefined],
  [G1, "2S 3S 5S", undefined],
  [G1, "2 3 5", "replace"],
]) {
  test(`${cards} on Ann's seat after ${before} asks ${question ?? "nothing"}`, () => {
    const phone = new TestPhone(gameOf(before));
    phone.seat(1, ANN);
    phone.keys(cards);
    assert.equal(phone.question, question);
  });
}

test("a hand that is opened while typing is in the tray, and the text waits", () => {
  const phone = new TestPhone(gameOf("2S 3S 4S"));
  phone.tap("text", { text: "3h 5" });
  phone.tap("hand", { turn: { round: 1, seat: ANN } });
  assert.equal(phone.tray, "1-1 2S 3S 4S");
  phone.tap("cancel");
  assert.equal(phone.mode.draft.text, "3h 5");
});

test("a hand that was begun survives the round before it being undone and entered again", () => {
  const phone = new TestPhone(gameOf(G1), { me: "Ann" });
  phone.keys("2H 6S");
  const undone = withHand(gameOf(G1), 1, BOB, null);
  phone.sees(undone);
  phone.keys("7S");
  phone.sees(withHand(undone, 1, BOB, "3H 5H 6H"));
  phone.saveAll();
  assert.equal(phone.written, `${G1} / 2H 6S 7S | - | -`);
});

test("the same cards from two phones are one hand, with the suits that either gave", () => {
  const phone = new TestPhone();
  phone.keys("2S 3 4");
  phone.reply({ game: gameOf("4S 3 2"), saved: false });
  phone.saveAll();
  assert.equal(phone.written, "4S 3 2S | - | - | -");
});

test("other cards from another phone are asked about", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 4S");
  phone.reply({ game: gameOf("2S 3S 5S"), saved: false });
  assert.equal(phone.question, "stale");
  phone.answer("insist");
  assert.equal(phone.written, "2S 3S 4S | - | - | -");
});

/** Another phone enters Ann's hand, and this one's next tap comes so long after. */
function overtaken(pause) {
  const phone = new TestPhone();
  phone.sees(gameOf("2S 3S 4S"));
  phone.hear({ type: "tick" }, pause);
  return phone;
}

test("a seat that was filled a moment before the tap is entered, not corrected", () => {
  const phone = overtaken(100);
  phone.seat(1, ANN);
  phone.keys("2S 9S 4S");
  assert.deepEqual([phone.question, phone.written], ["stale", "2S 3S 4S | - | - | -"]);
});

test("it is corrected after a second tap, or after time to see it", () => {
  const [twice, later] = [overtaken(100), overtaken(5000)];
  for (const phone of [twice, twice, later]) phone.seat(1, ANN);
  assert.deepEqual([twice.mode.tag, later.mode.tag], ["correcting", "correcting"]);
});

test("two phones settle a tie differently, and both follow the rematch", () => {
  const rules = { deal: "classic", jokers: false, ties: "ask" };
  const tied = gameOf(`${G2} / 4H 10S JS | 2C 4C 9S`, { rules });
  const phone = new TestPhone(tied);
  phone.tap("tie", { eaten: ANN });
  const rounds = [
    ...tied.rounds.slice(0, 2),
    { ...tied.rounds[2], eaten: BOB, reason: "table", tied: [] },
  ];
  phone.reply({ game: { ...tied, rounds, version: tied.version + 1 }, saved: false });
  assert.equal(phone.state.notice.tag, "tie-gone");
  phone.followsRematch();
  assert.deepEqual([phone.state.showing, phone.tray], ["second", "1-1"]);
});

test("a stale hand does not take its change of rules to the server", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S JOKER=5");
  phone.answer("rules");
  phone.reply({ game: gameOf("2S 3S 4S"), saved: false });
  assert.deepEqual(
    [phone.question, phone.sheet.rules.jokers, phone.calls.length],
    ["stale", false, 1],
  );
});

test("a game that was deleted is asked about, with its hand", () => {
  const phone = new TestPhone(gameOf(G.split(" | ")[0]));
  phone.keys("3H 5H 6H");
  phone.reply({ detail: "This club has no such game." }, 404);
  assert.equal(phone.question, "refused");
  assert.deepEqual(phone.mode.question.request.hands[0].cards, ["3H", "5H", "6H"]);
});
