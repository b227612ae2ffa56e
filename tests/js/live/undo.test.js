import assert from "node:assert/strict";
import { test } from "node:test";
import { ANN, BOB, CY, DEE, G, G1, G2, TestPhone, gameOf } from "./test_phone.js";

function correct(phone, round, seat, keys) {
  phone.tap("hand", { turn: { round, seat } });
  phone.keys(keys);
}

/** The cards that the page says have come back or gone. */
function told({ state: { notice } }) {
  return notice.move.hands.map(({ cards, was }) => (cards ?? was).join(" "));
}

test("it reopens the round that it had just closed, unasked", () => {
  const phone = new TestPhone();
  phone.keys(G1);
  phone.saveAll();
  phone.tap("undo");
  assert.deepEqual([phone.tray, told(phone)], ["1-4", ["8C 9C KC"]]);
});

test("twice running, it takes back and names each hand in turn", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 4S | 3H 5H 6H | 4D 5D 7D");
  phone.saveAll();
  for (const cards of ["4D 5D 7D", "3H 5H 6H"]) {
    phone.tap("undo");
    assert.deepEqual(told(phone), [cards]);
  }
  phone.saveAll();
  assert.equal(phone.written, "2S 3S 4S | - | - | -");
});

for (const keys of ["5S", "5S 6", "5 5"]) {
  test(`a bounce after emptying a tray of ${keys} takes no hand back`, () => {
    const phone = new TestPhone();
    phone.keys(`2S 3S 4S | ${keys}`);
    phone.saveAll();
    for (let taps = 0; taps <= keys.split(" ").length; taps++) phone.tap("undo", {}, 80);
    assert.deepEqual([phone.tray, phone.written], ["1-2", "2S 3S 4S | - | - | -"]);
  });
}

for (const [type, fields, tray] of [
  ["undo", {}, "1-1"],
  ["card", { card: "5S" }, "1-1 5S"],
]) {
  test(`typed text that gives way to ${type} is named`, () => {
    const phone = new TestPhone();
    phone.tap("text", { text: "9d 9c 9h" });
    phone.tap(type, fields);
    const { tag, draft } = phone.state.notice;
    assert.deepEqual([tag, draft.text], ["dropped", "9d 9c 9h"]);
    assert.deepEqual([phone.tray, phone.mode.draft.text], [tray, ""]);
  });
}

test("it previews a result that a rematch has followed", () => {
  const phone = new TestPhone(gameOf(`${G2} / 4H 5S 6D`));
  phone.keys("2C 7C 10C");
  phone.saveAll();
  phone.sees({ ...phone.state.games.first, next: "second" });
  phone.tap("undo");
  assert.deepEqual([phone.question, phone.written], ["outcome", G]);
});

test("it previews taking back a correction that changed the winner", () => {
  const phone = new TestPhone(gameOf(G));
  correct(phone, 3, ANN, "AS AH AD");
  phone.answer("agree");
  phone.saveAll();
  phone.tap("undo");
  assert.equal(phone.question, "outcome");
  phone.answer("agree");
  phone.saveAll();
  assert.equal(phone.written, G);
});

test("after a replay, the struck hands come back", () => {
  const phone = new TestPhone(gameOf(G));
  correct(phone, 1, CY, "AS AH AD");
  phone.answer("agree", { resolve: "replay" });
  phone.saveAll();
  assert.equal(phone.written, G1.replace("4D 5D 7D", "AS AH AD"));
  phone.tap("undo");
  phone.answer("agree");
  assert.equal(told(phone).length, 6);
  phone.saveAll();
  assert.equal(phone.written, G);
});

test("after two hands were swapped, both come back", () => {
  const phone = new TestPhone(gameOf(G1));
  correct(phone, 1, ANN, "3H 5H 6H");
  phone.answer("mend");
  phone.keys("2S 3S 4S");
  phone.saveAll();
  assert.deepEqual(
    [ANN, BOB].map((seat) => phone.sheet.rounds[0].hands[seat][0]),
    ["3H", "2S"],
  );
  phone.tap("undo");
  phone.saveAll();
  assert.deepEqual([phone.written, told(phone)], [G1, ["2S 3S 4S", "3H 5H 6H"]]);
});

test("with half a hand typed, it clears the text and nothing else", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 4S");
  phone.tap("text", { text: "3h 5" });
  phone.tap("undo");
  assert.deepEqual([phone.mode.draft.text, phone.written], ["", "2S 3S 4S | - | - | -"]);
});

test("a hand that may yet land is taken back on the server too", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 4S");
  phone.tap("undo");
  phone.sees(gameOf("2S 3S 4S"));
  assert.deepEqual(phone.calls.at(-1).body.move.hands, [{ round: 1, seat: ANN, cards: null }]);
});

test("it leaves the hands of other phones alone", () => {
  const phone = new TestPhone(gameOf(G1));
  phone.tap("undo");
  assert.deepEqual([phone.state.notice.tag, phone.sheet.rounds[0].eaten], ["nothing-to-undo", DEE]);
});
