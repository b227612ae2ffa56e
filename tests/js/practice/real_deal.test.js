import { G, NAMES, TestPhone, dealt } from "../live/test_phone.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { gamesDealt, isCalledAway } from "../../../static/js/practice/real_deal.js";

/** Begins a practice on the phone, and gives a way to ask whether it must end. */
function practiseOn(phone) {
  const earlier = gamesDealt(phone.state);
  return () => isCalledAway(phone.state, earlier);
}

for (const me of ["Ann", "Eve", null]) {
  test(`the night's first deal calls the phone of ${me} from the lobby`, () => {
    const phone = new TestPhone(null, { me });
    const isCalled = practiseOn(phone);
    assert.equal(isCalled(), false);
    phone.learns([dealt(1, NAMES)]);
    assert.equal(isCalled(), true);
  });
}

test("a game that was running calls only those who sit in it", () => {
  const calls = (me) => practiseOn(new TestPhone(dealt(1, NAMES), { me }))();
  assert.deepEqual(["Ann", "Eve", null].map(calls), [true, false, false]);
});

test("its end calls nobody, and its rematch does", () => {
  const phone = new TestPhone(dealt(1, NAMES), { me: "Eve" });
  const isCalled = practiseOn(phone);
  const won = dealt(1, NAMES, G);
  phone.learns([won]);
  assert.equal(isCalled(), false);
  phone.learns([{ ...won, next: "game-2" }, dealt(2, NAMES)]);
  assert.equal(isCalled(), true);
});

test("another table's deal leaves alone a player whose own table is resting", () => {
  const won = dealt(1, NAMES, G);
  const phone = new TestPhone(won, { me: "Ann" });
  const isCalled = practiseOn(phone);
  phone.learns([won, dealt(2, "Eve Fay")]);
  assert.equal(isCalled(), false);
});
