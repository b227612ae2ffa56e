// The server has gone back to a backup.
import assert from "node:assert/strict";
import { test } from "node:test";
import { outlines } from "../../../static/js/live/state/seen.js";
import { G, G1, G2, NAMES, TestPhone, dealt, gameOf, withHand } from "./test_phone.js";

const sent = ({ calls }) => calls.at(-1).body;

/** Its versions after `shared` are those of the named history. */
function marked(game, history = "old", shared = 1) {
  const marks = Array.from(
    { length: game.version },
    (_, at) => (at < shared ? "old" : history) + at,
  );
  return { ...game, marks };
}

/** The stream has brought these games, and the last is on show. */
function phoneAfter(...games) {
  const phone = new TestPhone(games.at(-1), { games });
  for (const game of games) phone.sees(game);
  return phone;
}

function compares(phone, answer) {
  const same = { asked: outlines(phone.state), games: [], deleted: [], lost: [] };
  phone.hear({ type: "compared", ...same, ...answer });
}

test("four lost hands are offered, and one tap sends them", () => {
  const phone = phoneAfter(marked(gameOf(G1)));
  phone.hear({ type: "game", game: marked(gameOf()), known: 5 });
  phone.says("The server has lost 4 hands that this phone still has.");
  assert.deepEqual([phone.reads("primary"), phone.calls], [["Send again"], []]);
  phone.press("Send again");
  assert.deepEqual([sent(phone).mark, sent(phone).move.rounds], ["old0", gameOf(G1).rounds]);
  assert.equal(phone.written, G1);
});

test("an older copy that has only crossed with a newer one loses nothing", () => {
  const phone = phoneAfter(marked(gameOf(G1)));
  phone.sees(marked(gameOf()));
  assert.deepEqual([phone.state.lost, phone.written], [[], G1]);
});

test("the question goes once another phone has brought the hands back", () => {
  const phone = phoneAfter(marked(gameOf(G1)));
  compares(phone, { games: [marked(gameOf())] });
  phone.sees(marked({ ...gameOf(G1), version: 2 }, "new"));
  phone.lacks("The server has lost");
  assert.deepEqual([phone.calls, phone.written], [[], G1]);
});

test("Discard sends nothing, and leaves the server's game", () => {
  const phone = phoneAfter(marked(gameOf(G1)));
  compares(phone, { games: [marked(gameOf())] });
  phone.press("Discard");
  assert.deepEqual([phone.calls, phone.written, phone.state.lost], [[], "", []]);
});

test("a lost correction is offered too", () => {
  const before = gameOf("2S 3S 4S");
  const phone = phoneAfter(marked(withHand(before, 1, 1, "2S 3S 5S")));
  compares(phone, { games: [marked(gameOf("2S 3S 4S | 3H 5H 6H"), "new", 2)] });
  phone.press("Send again");
  assert.equal(phone.written, "2S 3S 5S | 3H 5H 6H | - | -");
});

test("but not a hand from before the backup that has been corrected since", () => {
  const phone = phoneAfter(marked(gameOf("2S 3S 4S | 3H 5H 6H")));
  const corrected = withHand(gameOf("2S 3S 4S"), 1, 1, "2S 3S 5S");
  phone.sees(marked(corrected, "new", 2));
  phone.says("lost 1 hand that");
  phone.press("Send again");
  assert.equal(phone.written, "2S 3S 5S | 3H 5H 6H | - | -");
});

test("an unsent move that meets another history of its version becomes a question", () => {
  const phone = phoneAfter(marked(gameOf("2S 3S 4S")));
  phone.keys("3H 5H 6H");
  assert.deepEqual([sent(phone).seen, sent(phone).mark], [2, "old1"]);
  phone.reply({ game: marked(withHand(gameOf(), 1, 2, "KH KD KS"), "new"), saved: false });
  assert.equal(phone.calls.length, 1);
  phone.press("Send again");
  assert.deepEqual(sent(phone).move.hands, [{ round: 1, seat: 1, cards: ["2S", "3S", "4S"] }]);
  const both = withHand(withHand(gameOf(), 1, 2, "KH KD KS"), 1, 1, "2S 3S 4S");
  phone.reply({ game: marked(both, "new"), saved: true });
  phone.says("Someone else entered K♥ K♦ K♠ for Bob in round 1.");
  assert.equal(phone.calls.length, 2);
});

test("whole games go back in their order, with their players and dates", () => {
  const later = { playedAt: "2026-09-18T19:30:00Z" };
  const games = [dealt(1, NAMES, G, { next: "game-2" }), dealt(2, NAMES, G2, later)];
  const phone = phoneAfter(...games.map((game) => marked(game)));
  compares(phone, { lost: ["game-2", "game-1"] });
  phone.says("lost 16 hands", "cannot send games that it never showed");
  phone.press("Send again");
  for (const [index, game] of games.entries()) {
    const { key, after, played_at, newcomers } = sent(phone);
    assert.deepEqual(
      [key, after, played_at, Object.values(newcomers)],
      [game.id, games[index - 1]?.id ?? "", game.playedAt, NAMES],
    );
    phone.reply({ game: marked(dealt(index + 1, NAMES)), ours: true });
    assert.deepEqual(sent(phone).move.rounds, game.rounds);
    phone.saveAll();
  }
  assert.deepEqual([phone.state.outbox, phone.written], [[], G2]);
});

test("of six games, five do not wait for the first, and one tap sends that whole", () => {
  const phone = phoneAfter(marked(gameOf(G2)));
  phone.play(G.replace(G2, ""));
  for (let games = 1; games < 6; games++) {
    phone.press("Play again");
    phone.play(G);
  }
  phone.reply({ detail: "There is no such game." }, 404);
  compares(phone, { lost: ["first"] });
  for (let serial = 2; serial <= 6; serial++) {
    phone.reply({ game: dealt(serial, NAMES), ours: true });
    phone.saveAll();
  }
  phone.press("Send again");
  phone.reply({ game: gameOf("", { serial: 7 }), ours: true });
  phone.saveAll();
  const deals = phone.calls.filter(({ kind }) => kind === "deal").map(({ game }) => game);
  assert.deepEqual([deals.length, new Set(deals).size, phone.state.outbox], [6, 6, []]);
  const moves = phone.calls.slice(-3).map(({ body }) => body.move);
  assert.deepEqual([moves[0].rounds, moves[2].hands[0].round], [gameOf(G2).rounds, 3]);
});

test("a deleted game is forgotten, and so is an old deal with no hand", () => {
  const games = [dealt(1, NAMES, G), dealt(2, NAMES), dealt(3, NAMES, G1)];
  const phone = phoneAfter(...games.map((game) => marked(game)));
  compares(phone, { deleted: ["game-1"], lost: ["game-2"] });
  assert.deepEqual([Object.keys(phone.state.seen), phone.state.lost], [["game-3"], []]);
});

test("what an import has rewritten is not lost", () => {
  const phone = phoneAfter(marked(gameOf(G)));
  compares(phone, { games: [marked({ ...gameOf(G1), imported: true }, "new", 0)] });
  assert.deepEqual([phone.state.lost, phone.written], [[], G1]);
});

test("the question waits for a hand that is being tapped", () => {
  const phone = phoneAfter(marked(gameOf("2S 3S 4S")));
  phone.keys("3H");
  compares(phone, { lost: ["first"] });
  phone.keys("5H 6H");
  phone.press("Send again");
  assert.equal(phone.written, "2S 3S 4S | 3H 5H 6H | - | -");
});

test("the TV asks nothing, and shows what the server has", () => {
  const tv = phoneAfter(marked(gameOf(G1)));
  tv.state.view = "tv";
  tv.sees(marked(gameOf("AS AH AD"), "new"));
  assert.deepEqual([tv.mode.tag, tv.written], ["tv", "AS AH AD | - | - | -"]);
  tv.hear({ type: "deleted", id: "first", lost: true });
  assert.deepEqual([tv.mode.tag, tv.state.showing], ["tv", ""]);
});
