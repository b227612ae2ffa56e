// Whom `Play again` seats.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isOver } from "../../../static/js/rules/sheet.js";
import { G, G2, NAMES, TestPhone, clubOf, dealt, gameOf } from "../live/test_phone.js";

const EIGHT = [...NAMES, "Eve", "Flo", "Gus", "Hal"];
// The last seat is eaten in each round.
const FIVE = [
  "2 3 4 | 2 3 5 | 2 3 6 | 2 3 7 | K Q J",
  "2 3 4 | 2 3 5 | 2 3 6 | K Q J",
  "2 3 4 | 2 3 5 | K Q J",
  "2 3 4 | K Q J",
].join(" / ");

/** The rematch of the finished one of these games. */
function rematch(games, evening, button = "Play again") {
  const phone = new TestPhone(games.find(isOver), { games, ...evening });
  phone.press(button);
  return phone.seated;
}

for (const count of [5, 6, 7, 8]) {
  test(`${count} people get as many games each, the same with a server and without`, () => {
    const waiting = EIGHT.slice(0, count);
    const games = [dealt(1, NAMES, G)];
    const alone = new TestPhone(games[0], { waiting });
    while (games.length < count * 2) {
      const phone = new TestPhone(games.at(-1), { games, waiting });
      phone.press("Play again");
      games.at(-1).next = `game-${games.length + 1}`;
      games.push(dealt(games.length + 1, phone.seated, G));
      if (games.length > 5) continue;
      alone.press("Play again");
      alone.play(G);
      assert.equal(alone.seated, phone.seated);
    }
    const seats = games.flatMap(({ players }) => players.map(({ id }) => id));
    for (const name of waiting) assert.equal(seats.filter((id) => id === name).length, 8, name);
  });
}

test("the first eaten give up their seats, unless someone went home or the same are asked for", () => {
  const games = [gameOf(G)];
  assert.equal(rematch(games, { waiting: "Eve Flo" }), "Ann Bob Flo Eve");
  assert.equal(rematch(games, { waiting: "Eve", gone: ["Ann"] }), "Eve Bob Cy Dee");
  assert.equal(rematch(games, { waiting: "Eve" }, "Same players"), "Ann Bob Cy Dee");
});

test("a seat whose player has gone is dropped when nobody waits, and the next player deals", () => {
  const phone = new TestPhone(gameOf(G2), { gone: ["Dee"] });
  phone.press("Bob", "More for Bob", "Went home", "Play again");
  assert.deepEqual([phone.seated, phone.sheet.dealer], ["Ann Cy", 2]);
});

test("with one player left there is no game to deal", () => {
  const phone = new TestPhone(gameOf(G), { gone: ["Bob", "Cy", "Dee"] });
  phone.press("Play again");
  assert.deepEqual([phone.state.showing, phone.state.notice.tag], ["first", "too-few"]);
});

test("a small table grows to four before anyone gets up", () => {
  const games = [dealt(1, "Ann Bob", "2 3 4 | 5 6 7")];
  assert.deepEqual(
    ["Cy", "Cy Dee", "Cy Dee Eve"].map((waiting) => rematch(games, { waiting })),
    ["Ann Bob Cy", "Ann Bob Cy Dee", "Ann Eve Cy Dee"],
  );
});

test("more than four at the only table make room for latecomers, up to eight", () => {
  const five = dealt(1, "Ann Bob Cy Dee Eve", FIVE);
  assert.equal(rematch([five], { waiting: "Flo" }), "Ann Bob Cy Dee Eve Flo");
  assert.equal(rematch([five], { waiting: "Flo Gus Hal Ida" }), "Ann Bob Cy Dee Ida Flo Gus Hal");
  const beside = dealt(2, "Gus Hal Ida", "");
  assert.equal(rematch([five, beside], { waiting: "Flo" }), "Ann Bob Cy Dee Flo");
});

test("a phone that is cut off just after hearing of the rematch seats the same people", () => {
  const first = dealt(1, NAMES, G);
  const phone = new TestPhone(first, { waiting: "Eve" });
  const second = dealt(2, "Ann Bob Cy Eve");
  const followed = { ...first, next: second.id, version: first.version + 1 };
  phone.hear({ type: "club", club: clubOf([followed, second], { waiting: "Dee" }) });
  phone.hear({ type: "game", game: followed });
  phone.goesOffline();
  phone.press("Play again");
  assert.equal(phone.seated, "Ann Bob Cy Eve");
});

test("a table between games is not raided by another", () => {
  assert.equal(rematch([gameOf(G), dealt(2, EIGHT.slice(4), G)]), "Ann Bob Cy Dee");
});

test("an older game that still runs takes nobody from the rematch, and a newer one does", () => {
  assert.equal(rematch([dealt(1, EIGHT), dealt(2, NAMES, G)]), "Ann Bob Cy Dee");
  const games = [gameOf(G), dealt(2, "Dee Eve Flo")];
  const phone = new TestPhone(games[1], { games });
  phone.opens("/games/first");
  phone.streams(games);
  phone.press("Play again");
  assert.equal(phone.seated, "Ann Bob Cy");
});

test("whoever got up comes back in, though the club has not told of the game between", () => {
  const phone = new TestPhone(gameOf(G), { waiting: "Eve" });
  phone.press("Play again");
  phone.reply({ game: dealt(2, "Ann Bob Cy Eve"), ours: true });
  phone.goesOffline();
  phone.play(G);
  phone.press("Play again");
  assert.equal(phone.seated, "Ann Bob Dee Eve");
});

test("someone eaten goes home, and comes back, in a game that only this phone has", () => {
  const phone = new TestPhone(null, { isOwner: true });
  NAMES.forEach((name, index) => phone.fills(`Player ${index + 1}`, name));
  phone.press("Start game");
  phone.play(G2);
  phone.press("Start the final", "Dee", "More for Dee", "Went home");
  assert.match(phone.reads("seat")[3], /went home/);
  phone.press("Dee", "More for Dee", "Has not gone home");
  phone.play(G.replace(G2, ""));
  phone.press("Play again");
  assert.equal(phone.seated, "Ann Bob Cy Dee");
});
