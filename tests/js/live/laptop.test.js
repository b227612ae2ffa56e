// When a wide screen shows the big view, and what its tiles say and do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { G, G1, G2, NAMES, TestPhone, gameOf, textOf } from "./test_phone.js";
import { bigTable } from "../../../static/js/live/view/big_table.js";

function laptopAt(game, options = {}) {
  const laptop = new TestPhone(game, { phones: NAMES, ...options });
  laptop.isWide = true;
  return laptop;
}

const isBig = (screen) => screen.all("big-table").length === 1;

test("a wide screen shows the big view when everyone has a phone, and a narrow one does not", () => {
  const laptop = laptopAt(gameOf("2S 3S 4S"));
  assert.deepEqual(laptop.reads("big-seat"), ["Ann 9 2♠3♠4♠ ", "Bob 0  ", "Cy 0  ", "Dee 0  "]);
  laptop.isWide = false;
  assert.ok(!isBig(laptop));
});

test("a host who plays has the pad, then the big view, from which the hand can be changed", () => {
  const laptop = laptopAt(gameOf(), { me: "Ann" });
  assert.deepEqual([laptop.tray, isBig(laptop)], ["1-1", false]);
  laptop.keys("2S 3S 4S");
  assert.ok(isBig(laptop));
  laptop.press("Change my cards");
  assert.equal(laptop.tray, "1-1 2S 3S 4S");
  laptop.press("Cancel", "Undo");
  assert.deepEqual([laptop.written, isBig(laptop)], ["", false]);
});

test("a hand that no phone will bring keeps the waiting screen", () => {
  const laptop = laptopAt(gameOf(), { me: "Ann", phones: ["Ann", "Bob", "Cy"] });
  laptop.keys("2S 3S 4S");
  assert.deepEqual([laptop.mode.tag, isBig(laptop)], ["waiting", false]);
  const cutOff = laptopAt(gameOf());
  cutOff.goesOffline();
  assert.ok(!isBig(cutOff));
});

test("a tile enters the hand of a dead phone, and fixes one that is in or was eaten", () => {
  const laptop = laptopAt(gameOf(`${G1} / 2H 6S 7S`));
  laptop.press("Cy");
  laptop.keys("10D JD QD");
  assert.deepEqual([laptop.written, isBig(laptop)], [`${G1} / 2H 6S 7S | - | 10D JD QD`, true]);
  laptop.press("Ann");
  assert.equal(laptop.tray, "2-1 2H 6S 7S");
  laptop.press("Cancel", "Dee");
  assert.equal(laptop.tray, "1-4 8C 9C KC");
});

test("a result keeps its buttons until the next hand comes, and a win until someone taps", () => {
  const laptop = laptopAt(gameOf());
  laptop.sees(gameOf(G1));
  laptop.control("Watch round 2");
  laptop.sees(gameOf(`${G1} / 2H 6S 7S`));
  assert.ok(isBig(laptop));
  laptop.sees(gameOf(G));
  laptop.control("Play again");
});

test("a result stays for a host who has a hand to enter", () => {
  const laptop = laptopAt(gameOf("2S 3S 4S | 3H 5H 6H"), { me: "Bob" });
  laptop.sees(gameOf(`${G1} / 2H 6S 7S`));
  laptop.press("Start round 2");
  assert.equal(laptop.tray, "2-2");
});

/** Under each tile's cards. */
function notesOf(text, odds = {}) {
  const [{ children }] = bigTable(gameOf(text), odds).children;
  return children.slice(1).map((tile) => textOf(tile.children.at(-1)));
}

test("a finalist's tile gives the odds, and then what the last hand needs", () => {
  const odds = { 1: "about 80%", 2: "about 20%" };
  assert.deepEqual(notesOf(G2, odds), ["about 80% to win", "about 20% to win"]);
  // Ann comes with 24 and Bob with 34. The lowest hand is 6.
  assert.deepEqual(notesOf(`${G2} / 4H 5S 8D`), ["24 + 17", "needs 6 or less"]);
  assert.deepEqual(notesOf(`${G2} / 4H 5S 7H`), ["24 + 16", "can only tie"]);
  assert.deepEqual(notesOf(`${G2} / 4H 5S 6D`), ["24 + 15", "can’t escape"]);
  assert.equal(notesOf("AS AH AD | 2S 2H 2D | 3S 3H 3D")[3], "needs 44 or less");
  const farAhead = "2S 2H 2D | KS KH KD | 3S 3H 3D | AS AH AD / 4S 4H 4D | QS QH QD";
  assert.equal(notesOf(farAhead)[2], "safe with any hand");
});
