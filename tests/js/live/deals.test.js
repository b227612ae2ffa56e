import assert from "node:assert/strict";
import { test } from "node:test";
import { CY, G, G1, TestPhone, gameOf } from "./test_phone.js";

const rematch = (text, id = "second") => gameOf(text, { id, serial: 2, dealer: 2 });

function afterPlayAgain(cards = "") {
  const phone = new TestPhone(gameOf(G));
  phone.tap("again");
  phone.play(cards);
  return phone;
}

test("whole games are played with no server, and sent in order", () => {
  const phone = afterPlayAgain(G);
  phone.tap("again");
  phone.keys("AS AH AD");
  phone.reply({ game: rematch(), ours: true });
  while (phone.calls.at(-1).kind === "move")
    phone.reply({ game: rematch(G, "second"), saved: false });
  assert.equal(phone.calls.at(-1).body.after, "second");
  assert.equal(phone.calls.at(-1).body.dealer, 3);
  assert.equal(phone.written, "AS AH AD | - | - | -");
});

test("being sent to the game that is on show leaves the chosen seat alone", () => {
  const phone = afterPlayAgain();
  phone.reply({ game: rematch(), ours: true });
  phone.seat(1, CY);
  phone.followsRematch();
  assert.equal(phone.tray, "1-3");
});

test("a rival that was dealt at the same time is joined unasked", () => {
  const phone = afterPlayAgain("2S 3S 4S");
  phone.reply({ game: rematch(), ours: false, together: true });
  assert.deepEqual([phone.state.showing, phone.calls.at(-1).game], ["second", "second"]);
});

test("a rival of another time is joined unasked only if a hand shows it to be the same", () => {
  const [same, unknown] = [afterPlayAgain("2S 3S 4S"), afterPlayAgain("2S 3S 4S")];
  same.reply({ game: rematch(G1), ours: false, together: false });
  unknown.reply({ game: rematch(), ours: false, together: false });
  assert.deepEqual([same.state.showing, unknown.question], ["second", "rival"]);
});

test("the server is told of each game that the table has ruled out", () => {
  const phone = afterPlayAgain("AS AH AD");
  for (const id of ["second", "third"]) {
    phone.reply({ game: rematch(G1, id), ours: false, together: true });
    phone.answer("other-game");
  }
  assert.deepEqual(phone.calls.at(-1).body.apart, ["second", "third"]);
});

const movesOf = ({ calls }) => calls.map(({ kind, body }) => body.move?.kind ?? kind);

test("Undo takes back Play again, and the server is told which game", () => {
  const phone = afterPlayAgain();
  const { key } = phone.calls[0].body;
  phone.reply({ game: rematch(), ours: true });
  phone.tap("undo");
  assert.deepEqual([phone.state.showing, phone.mode.tag, phone.written], ["first", "over", G]);
  assert.deepEqual(phone.calls.at(-1).body.move, { kind: "undeal", key });
  phone.followsRematch();
  assert.equal(phone.state.showing, "first");
});

test("that does not overtake a deal that is on its way", () => {
  const phone = afterPlayAgain();
  phone.tap("undo");
  assert.deepEqual([phone.state.showing, movesOf(phone)], ["first", ["deal"]]);
  phone.reply({ game: rematch(), ours: true });
  assert.deepEqual([phone.state.showing, movesOf(phone)], ["first", ["deal", "undeal"]]);
});

test("with no server, Play again deals anew after it", () => {
  const phone = afterPlayAgain();
  phone.hear({ type: "answered", call: phone.calls[0], answer: null });
  phone.tap("undo");
  phone.tap("again");
  assert.deepEqual(
    phone.state.outbox.map(({ kind }) => kind),
    ["undeal", "deal"],
  );
  assert.equal(phone.tray, "1-1");
});

test("a game that has another phone's hand is not taken back", () => {
  const phone = afterPlayAgain();
  phone.reply({ game: rematch(), ours: true });
  phone.sees(rematch("2S 3S 4S"));
  phone.tap("undo");
  assert.deepEqual([phone.state.showing, phone.state.notice.tag], ["second", "nothing-to-undo"]);
});
