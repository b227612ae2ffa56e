// Two phones have entered different cards for one turn.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BOB, G, G1, TestPhone, gameOf, textOf, withHand } from "./test_phone.js";

const answers = (phone) => phone.all("answers")[0].children.map((each) => textOf(each).trim());

/** This phone played the whole game with no server, and another has Bob's first hand as `cards`. */
function afterOutage(cards) {
  const phone = new TestPhone();
  phone.play(G);
  phone.reply({ game: withHand(gameOf(), 1, BOB, cards), saved: false });
  phone.saveAll();
  return phone;
}

test("the question has the two hands, and no button for each empty seat", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 4S");
  phone.reply({ game: gameOf("2S 3S 5S"), saved: false });
  phone.says("Someone else entered 2♠ 3♠ 5♠ for Ann in round 1. Which is right?");
  assert.deepEqual(answers(phone), ["Save 2♠ 3♠ 4♠", "Keep 2♠ 3♠ 5♠"]);
});

test("a hand from a phone that missed a round can go to its player's next", () => {
  const phone = new TestPhone();
  phone.keys("2H 6S 7S");
  phone.reply({ game: gameOf(G1), saved: false });
  phone.press("Ann’s hand in round 2");
  assert.equal(phone.written, `${G1} / 2H 6S 7S | - | -`);
});

test("a hand that was played on from stays in its round, which is the one on show", () => {
  const phone = afterOutage("KH KD 6H");
  assert.deepEqual(answers(phone), [
    "Save 3♥ 5♥ 6♥",
    "Keep K♥ K♦ 6♥ Bob would be eaten in round 1 instead of Dee. Ann would no longer be the winner.",
  ]);
  phone.press("Save");
  phone.saveAll();
  assert.deepEqual([phone.written, phone.state.outbox], [G, []]);
});

test("no later standing shows behind the question", () => {
  const phone = afterOutage("3H 5H 7H");
  assert.deepEqual([phone.reads("h1"), phone.reads("eaten")], [["Round 1 of 3"], []]);
});

test("keeping the other hand saves the rest of the game", () => {
  const phone = afterOutage("3H 5H 7H");
  assert.deepEqual(answers(phone), ["Save 3♥ 5♥ 6♥", "Keep 3♥ 5♥ 7♥"]);
  phone.press("Keep");
  phone.saveAll();
  assert.deepEqual([phone.written, phone.state.outbox], [G.replace("6H", "7H"), []]);
});

test("if another player is then eaten, each hand that no longer fits is asked about", () => {
  const phone = afterOutage("KH KD 6H");
  phone.press("Keep");
  phone.saveAll();
  phone.says("Bob was eaten before round 2. Not saved: 3♦ 8♥ 9♥");
  assert.deepEqual(answers(phone), ["Discard"]);
  phone.press("Discard");
  phone.saveAll();
  phone.says("Round 2 is not finished yet. Not saved: 4♥ 5♠ 6♦");
  assert.equal(
    phone.written,
    "2S 3S 4S | KH KD 6H | 4D 5D 7D | 8C 9C KC / 2H 6S 7S | 10D JD QD | -",
  );
});
