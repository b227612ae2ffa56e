// Putting a saved hand right, and what the previews and Undo say.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CY, DEE, G, G1, G2, LONG_AGO, TestPhone, gameOf, withHand } from "./test_phone.js";

const CY_HIGH = G.replace("4D 5D 7D", "QS KS AS");

function corrected(hand, keys, game = gameOf(G)) {
  const phone = new TestPhone(game);
  phone.tap("panel", { tag: "cards" });
  phone.press(hand);
  phone.keys(keys);
  return phone;
}

/** Undo, after the server has stored all before it. */
function undo(phone) {
  phone.saveAll();
  phone.press("Undo");
}

test("a wrong card is tapped in the tray, and the right one on the keys", () => {
  const phone = new TestPhone(gameOf("2S 3S 4H"));
  phone.press("Ann", "Take out 4♥", "King of hearts");
  assert.equal(phone.written, "2S 3S KH | - | - | -");
});

test("a correction is previewed, kept as played and undone", () => {
  const phone = corrected("Round 1: Cy", "QS KS AS");
  phone.says("Cy would be eaten in round 1 instead of Dee");
  assert.deepEqual(phone.calls, []);
  phone.press("Keep as played");
  assert.deepEqual([phone.written, phone.calls[0].body.move.resolve], [CY_HIGH, "keep"]);
  phone.says("Ann wins");
  undo(phone);
  phone.says("Cy has 4♦ 5♦ 7♦ again");
  assert.equal(phone.written, G);
});

test("the Undo of a replay is previewed", () => {
  const phone = corrected("Round 1: Cy", "QS KS AS");
  phone.press("Replay");
  assert.equal(phone.written, CY_HIGH.split(" / ")[0]);
  phone.says("Cy is eaten");
  undo(phone);
  phone.says("Dee would be eaten in round 1 instead of Cy");
  phone.press("Make the change");
  phone.says("Ann wins", "Cy has 4♦ 5♦ 7♦ again");
  assert.equal(phone.written, G);
});

test("a change of winner is previewed, and so is its Undo", () => {
  const phone = corrected("Round 3: Ann", "AS AH AD");
  phone.says("Bob would win instead of Ann");
  phone.press("Make the change");
  undo(phone);
  phone.says("Take back Ann’s A♠ A♥ A♦?", "Ann would win instead of Bob");
  assert.equal(phone.calls.length, 1);
});

for (const [why, fields, sentence] of [
  ["the rematch has begun", { next: "second" }, "Ann would no longer be the winner"],
  ["its night is past", { playedAt: LONG_AGO }, "This changes the result of a past night"],
]) {
  test(`the Undo of a game's last hand is asked about once ${why}`, () => {
    const phone = new TestPhone(gameOf(`${G2} / 4H 5S 6D`));
    phone.keys("2C 7C 10C");
    phone.saveAll();
    phone.sees({ ...phone.state.games.first, ...fields });
    phone.press("Undo");
    phone.says(sentence);
    phone.press("Cancel");
    assert.deepEqual([phone.written, phone.calls.length], [G, 1]);
  });
}

test("otherwise it opens the final again, unasked", () => {
  const phone = new TestPhone(gameOf(`${G2} / 4H 5S 6D`));
  phone.keys("2C 7C 10C");
  undo(phone);
  assert.deepEqual([phone.written, phone.tray], [`${G2} / 4H 5S 6D | -`, "3-2"]);
});

test("two swapped cards are sent together, and undone together", () => {
  const phone = corrected("Round 1: Ann", "2S 3S 5H");
  phone.press("Fix Bob’s hand", "4 of spades");
  assert.equal(phone.written, G.replace("4S | 3H 5H 6H", "5H | 3H 6H 4S"));
  undo(phone);
  phone.says("Ann has 2♠ 3♠ 4♠ again. Bob has 3♥ 5♥ 6♥ again.");
  assert.deepEqual([phone.written, phone.calls.length], [G, 2]);
});

test("two hands of bare ranks are swapped from the preview", () => {
  const game = gameOf("2 3 4 | 5 6 7 | 8 9 10 | J Q K / 2 3 4");
  const phone = corrected("Round 1: Dee", "5 6 7", game);
  phone.press("Fix another hand too", "Round 1: Bob");
  phone.keys("J Q K");
  phone.says("Bob would be eaten in round 1");
  phone.press("Replay");
  assert.equal(phone.written, "2 3 4 | J Q K | 8 9 10 | 5 6 7");
});

test("a mistapped tie-break is changed", () => {
  const phone = new TestPhone(gameOf("2S 3S 4S | 3H 5H 6H | 8C 9C KC | 8D 9D KD"));
  phone.press("Cy lost");
  phone.says("Cy is eaten");
  assert.equal(phone.calls.at(-1).body.move.eaten, CY);
  phone.reply({ game: { ...phone.sheet, version: 9 }, saved: true });
  phone.press("Change the tie-break", "Dee lost");
  phone.says("Dee is eaten");
  assert.equal(phone.calls.at(-1).body.move.eaten, DEE);
});

test("Undo takes a card, then this phone's hands, and never another's", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 4S | 3H 5H 6H | AS");
  phone.saveAll();
  phone.sees(withHand(phone.state.games.first, 1, DEE, "8C 9C KC"));
  for (const said of ["back: A♠", "Bob’s 3♥ 5♥ 6♥", "Ann’s 2♠ 3♠ 4♠", "nothing to undo"]) {
    undo(phone);
    phone.says(said);
  }
  assert.equal(phone.written, "- | - | - | 8C 9C KC");
});

test("Undo works with no server", () => {
  const phone = new TestPhone();
  phone.hear({ type: "link", linked: false });
  phone.keys("2S 3S 4S | AH KH QH");
  phone.press("Undo");
  phone.keys("3H 5H 6H | 4D 5D 7D | 8C 9C KC");
  phone.saveAll();
  assert.deepEqual(phone.state.games.first.rounds, gameOf(G1).rounds);
});

test("a forgotten correction keeps no phone from the next game", () => {
  const phone = corrected("Round 3: Ann", "");
  phone.followsRematch();
  assert.deepEqual([phone.state.showing, phone.state.correction], ["second", null]);
});
