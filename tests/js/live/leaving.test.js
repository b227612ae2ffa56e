import assert from "node:assert/strict";
import { test } from "node:test";
import { eatenSeats, winnerOf } from "../../../static/js/rules/sheet.js";
import { ANN, BOB, CY, DEE, G1, G2, NAMES, TestPhone, gameOf } from "./test_phone.js";

const leave = (phone, seat, gone = true) =>
  phone.tap("left", { seat, player: NAMES[seat - 1], gone });

test("the pad passes over whoever went home, who is then eaten", () => {
  const phone = new TestPhone();
  leave(phone, ANN);
  assert.equal(phone.tray, "1-2");
  phone.keys("2 3 4 | 5 6 7 | K K Q");
  assert.deepEqual([eatenSeats(phone.sheet), phone.sheet.rounds[0].reason], [[ANN], "left"]);
  assert.deepEqual(phone.calls[0].body.move, { kind: "left", left: [ANN], resolve: null });
});

function takenOverByEve(game, seat) {
  const players = game.players.with(seat - 1, { id: "Eve", name: "Eve" });
  return { ...game, players, version: game.version + 1 };
}

test("the pad of someone who takes a seat over goes to that seat", () => {
  const phone = new TestPhone(gameOf(G1), { me: "Eve" });
  assert.equal(phone.tray, "no keys");
  phone.sees(takenOverByEve(gameOf(G1), CY));
  assert.equal(phone.tray, "2-3");
});

test("a hand that they had begun for another is finished first", () => {
  const phone = new TestPhone(gameOf(G1), { me: "Eve" });
  phone.seat(2, BOB);
  phone.keys("2H");
  phone.hear({ type: "game", game: takenOverByEve(gameOf(G1), CY) }, 5000);
  assert.equal(phone.tray, "2-2 2H");
  phone.keys("6S 7S");
  assert.equal(phone.tray, "2-3");
});

test("Undo takes back a leaving that ended the game, unasked", () => {
  const phone = new TestPhone(gameOf(G2));
  leave(phone, ANN);
  assert.equal(winnerOf(phone.sheet), BOB);
  phone.reply({ game: { ...phone.sheet, version: 99 }, saved: true });
  phone.tap("undo");
  assert.deepEqual([phone.tray, phone.calls.at(-1).body.move.left], ["3-1", []]);
});

test("Undo takes back the last of several leavers, with all the rounds that it ended", () => {
  const phone = new TestPhone();
  for (const seat of [BOB, DEE, ANN]) leave(phone, seat);
  assert.deepEqual([winnerOf(phone.sheet), eatenSeats(phone.sheet)], [CY, [BOB, DEE, ANN]]);
  phone.tap("undo");
  assert.deepEqual([phone.tray, phone.sheet.rounds[0].gone], ["1-1", [BOB, DEE]]);
});

test("Undo of a coming back puts the leaving where it was", () => {
  const phone = new TestPhone();
  leave(phone, DEE);
  phone.reply({ game: { ...phone.sheet, version: 2 }, saved: true });
  leave(phone, DEE, false);
  phone.reply({ game: { ...phone.sheet, version: 3 }, saved: true });
  phone.tap("undo");
  assert.deepEqual(phone.calls.at(-1).body.move.left, [{ round: 1, seat: DEE }]);
});

test("a leaving that another phone's hands have overtaken is a question", () => {
  const phone = new TestPhone();
  leave(phone, DEE);
  phone.reply({ game: gameOf(G1), saved: false });
  assert.equal(phone.question, "cannot-leave");
});

test("a leaving does not fall on whoever has taken the seat meanwhile", () => {
  const phone = new TestPhone();
  leave(phone, DEE);
  const players = ["Ann", "Bob", "Cy", "Eve"].map((name) => ({ id: name, name }));
  phone.reply({ game: gameOf("", { players, version: 2 }), saved: false });
  assert.equal(phone.question, "cannot-leave");
});
