// What the pad and the seats show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { G1, NAMES, TestPhone, gameOf } from "./test_phone.js";

test("the court cards and the ace show their points", () => {
  const phone = new TestPhone();
  const ranks = ["10", "Jack", "Queen", "King", "Ace"];
  const points = ranks.map((rank) => phone.control(rank).attributes["data-points"]);
  assert.deepEqual(points, [false, "11", "12", "13", "15"]);
});

test("there is a joker key only with jokers on", () => {
  const game = gameOf();
  assert.deepEqual(new TestPhone(game).reads("joker"), []);
  const withJokers = { ...game, rules: { ...game.rules, jokers: true } };
  assert.deepEqual(new TestPhone(withJokers).reads("joker"), ["Joker"]);
});

test("the banner says whether the cards are this player's", () => {
  const phone = new TestPhone(gameOf(), { me: "Ann", phones: NAMES });
  phone.says("Tap the 3 cards you laid");
  phone.keys("2S 3S 4S");
  phone.press("Enter Cy’s cards");
  phone.says("Tap the 3 cards they laid");
});

for (const [sheet, said] of [
  ["2 2 3 | 3 3 4 | 4 4 5", "Dee needs 12 or less (13 is a tie)."],
  ["2 3 4 | 2 3 5 | 2 4 9 | K K A / 3 4 5 | 3 4 5", "Cy needs 6 or less (7 is a tie)."],
  ["2 3 4 | 2 3 5 | 2 4 10 | K K A / 3 4 5 | 3 4 5", "Cy can only tie, with 6 points."],
  ["2 3 4 | 2 3 5 | 2 4 J | K K A / 3 4 5 | 3 4 5", "No hand can save Cy now."],
  ["2 3 4 | 2 3 5 | A A A", "Dee needs 44 or less (45 is a tie)."],
]) {
  test(`the last hand of a round: ${said}`, () => new TestPhone(gameOf(sheet)).says(said));
}

test("a hand that was opened for a seat with its own phone can be cancelled, and leaves no trace", () => {
  const phone = new TestPhone(gameOf(), { me: "Ann", phones: NAMES });
  phone.lacks("Cancel");
  phone.keys("2S 3S 4S");
  phone.saveAll();
  phone.press("Enter Cy’s cards");
  phone.keys("9");
  phone.press("Cancel");
  assert.deepEqual([phone.tray, phone.state.drafts], ["no keys", []]);
  phone.sees({ ...gameOf(G1), version: 9 });
  phone.says("Dee is eaten");
  phone.lacks("Not saved");
});

test("Escape leaves the pad on a seat that has no phone", () => {
  const phone = new TestPhone();
  phone.keys("9");
  phone.tap("cancel");
  assert.equal(phone.tray, "1-1 9");
});

test("with no server the pad says to play on, and not to reload a page that would not come back", () => {
  const phone = new TestPhone();
  phone.lacks("Play goes on here.");
  phone.goesOffline();
  phone.says("Play goes on here. Do not reload the page.");
  phone.hasWorker = true;
  phone.says("Play goes on here.");
  phone.lacks("reload");
});
