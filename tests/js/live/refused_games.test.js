// A whole game that the server will not take.
import assert from "node:assert/strict";
import { test } from "node:test";
import { forgetRefusals } from "../../../static/js/live/outbox/refused.js";
import { G, G2, NAMES, TestPhone, dealt, gameOf, people } from "./test_phone.js";

const sent = ({ calls }) => calls.at(-1).body;

/** It has finished the first game and begun another, when the server says that it has no first. */
function afterRestore() {
  const phone = new TestPhone(gameOf(G2));
  phone.play(G.replace(G2, ""));
  phone.press("Play again");
  phone.keys("AS AH AD");
  phone.reply({ detail: "There is no such game." }, 404);
  return phone;
}

/** It has dealt two games, when the server says that it has no Dee. */
function withoutDee() {
  const phone = new TestPhone(gameOf(G));
  phone.press("Play again");
  phone.play(G);
  phone.press("Play again");
  phone.learns([gameOf(G)], { regulars: people("Ann Deedee") });
  phone.reply({ detail: "Seat 4 is gone.", seat: 4 }, 422);
  phone.reply({ detail: "Seat 4 is gone.", seat: 4 }, 422);
  return phone;
}

test("a later game does not wait behind one that the server has lost", () => {
  const phone = afterRestore();
  phone.reply({ game: dealt(2, NAMES), ours: true });
  phone.saveAll();
  assert.deepEqual(
    phone.calls.slice(1).map(({ kind }) => kind),
    ["deal", "move"],
  );
  assert.deepEqual(
    phone.state.outbox.map(({ game }) => game),
    ["first", "first"],
  );
});

test("one tap sends the lost game whole, under its own key, and the phone goes back to its table", () => {
  const phone = afterRestore();
  phone.reply({ game: dealt(2, NAMES), ours: true });
  phone.saveAll();
  phone.learns([dealt(2, NAMES, "AS AH AD")]);
  phone.press("Send it as a new game");
  assert.deepEqual([sent(phone).key, Object.values(sent(phone).newcomers)], ["first", NAMES]);
  phone.reply({ game: dealt(3, NAMES), ours: true });
  assert.deepEqual(sent(phone).move.rounds, gameOf(G).rounds);
  phone.saveAll();
  assert.deepEqual([phone.state.outbox, phone.written], [[], "AS AH AD | - | - | -"]);
});

test("a lost player's seat is given to another, in the later games too", () => {
  const phone = withoutDee();
  phone.says("This game is not saved: Dee is no longer in the club.");
  phone.press("Dee is Deedee");
  assert.deepEqual(sent(phone).players, ["Ann", "Bob", "Cy", "Deedee"]);
  phone.reply({ game: dealt(2, "Ann Bob Cy Deedee"), ours: true });
  phone.saveAll();
  assert.deepEqual([phone.calls.at(-1).kind, sent(phone).players[3]], ["deal", "Deedee"]);
  assert.equal(phone.tray, "1-1");
});

test("or the game is sent with its players' names", () => {
  const phone = withoutDee();
  phone.press("Send it as a new game");
  assert.equal(sent(phone).newcomers.Dee, "Dee");
});

test("a game that is kept on the phone is not asked about again, sent or counted", () => {
  const phone = withoutDee();
  phone.press("Keep it on this phone", "Keep it on this phone");
  phone.streams([gameOf(G)]);
  forgetRefusals(phone.state);
  const reloaded = new TestPhone(gameOf(G), { kept: phone.state });
  for (const each of [phone, reloaded]) {
    each.says("2 games are only on this phone", "Ann 1");
    each.lacks("Not saved yet");
  }
  assert.deepEqual([phone.calls.length, reloaded.calls], [2, []]);
});

test("it stays put aside while the phone still takes it for the table's game", () => {
  const phone = new TestPhone(gameOf(G2));
  phone.play(G.replace(G2, ""));
  phone.reply({ detail: "There is no such game." }, 404);
  phone.press("Keep it on this phone");
  phone.hear({ type: "tick" });
  phone.says("1 game is only on this phone");
  phone.lacks("There is no such game.");
});

test("nor does the phone go back to one that it left for another's question", () => {
  const phone = afterRestore();
  phone.reply({ detail: "Seat 4 is gone.", seat: 4 }, 422);
  phone.press("Keep it on this phone", "Keep it on this phone");
  phone.hear({ type: "tick" });
  phone.says("2 games are only on this phone");
  phone.lacks("Keep it on this phone");
});
