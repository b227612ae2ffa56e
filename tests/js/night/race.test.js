// The night on the screen: the race, the podium, and the table's word that ends it or plays on.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  G,
  G1,
  LONG_AGO,
  NAMES,
  TONIGHT,
  TestPhone,
  dealt,
  gameOf,
  textOf,
} from "../live/test_phone.js";
import { eveningOf } from "../../../static/js/night/evening.js";
import { finishedGame, nightOf } from "../../../static/js/night/tonight.js";

const wonBy = (name, serial) => dealt(serial, [name, ...NAMES.filter((each) => each !== name)], G);
const wins = (names) => names.split(" ").map((name, index) => wonBy(name, index + 1));
const after = (games, night = {}) => new TestPhone(games.at(-1), { games, night });
const rowsOf = (phone, list) => phone.all(list)[0].children.map(textOf);
const words = ({ calls }) =>
  calls.flatMap(({ kind, body: { date, key, ...said } }) => {
    if (kind !== "night") return [];
    assert.deepEqual([date, typeof key], [TONIGHT, "string"]);
    return said;
  });

test("the race names the game, the target and who needs one more", () => {
  const games = wins("Ann Bob");
  const phone = after(games, { target: 2 });
  for (const number of [2, 1]) {
    phone.opens(`/games/game-${number}`);
    phone.streams(games);
    phone.says(`Game ${number} tonight`, "First to 2 wins", "Ann and Bob need one more");
    assert.deepEqual(rowsOf(phone, "race"), ["Ann 1", "Bob 1", "Cy 0", "Dee 0"]);
  }
});

for (const [kind, fields] of Object.entries({
  "next year's": { playedAt: "2099-01-01T20:00:00Z" },
  "an undated": { playedAt: `${TONIGHT}T19:00:00Z`, imported: true },
})) {
  test(`unsent hands of ${kind} game are no part of tonight`, () => {
    const phone = new TestPhone(dealt(1, NAMES, "", fields), { games: [], latest: 1 });
    phone.goesOffline();
    phone.play(G);
    phone.says("Ann wins");
    const night = nightOf(phone.state);
    assert.deepEqual([night.players, eveningOf(phone.state).tables], [[], []]);
    assert.equal(finishedGame(night, phone.sheet).date, "");
  });
}

test("the club's address leaves a game of next year behind", () => {
  const game = dealt(1, NAMES, "", { playedAt: "2099-01-01T20:00:00Z" });
  const phone = new TestPhone(game, { games: [], latest: 1, me: "Ann" });
  phone.tap("open", { place: { view: null, follows: true } });
  assert.equal(phone.state.showing, "");
});

test("a player has their wins at their seat, and keeps their colour in another", () => {
  const colours = (parts) => parts.map(({ attributes }) => attributes.class.match(/colour-\d/)[0]);
  const inTheRace = colours(after(wins("Ann Ann")).all("race")[0].children);
  const phone = after([...wins("Ann Ann"), dealt(3, NAMES.toReversed())]);
  assert.deepEqual(colours(phone.all("seat")), inTheRace.toReversed());
  assert.deepEqual(
    phone.all("wins").map(({ attributes }) => attributes["aria-label"]),
    ["2 wins"],
  );
});

test("with no server the race goes on to the podium, and past it only by Play on", () => {
  const phone = after(wins("Ann"), { target: 2 });
  phone.goesOffline();
  phone.press("Play again");
  phone.play(G);
  phone.says("Ann takes the night", "Not saved yet", "Best hand Ann 2♠3♠4♠");
  phone.lacks("Play again");
  assert.deepEqual(rowsOf(phone, "podium"), ["Ann 2 wins"]);
  phone.press("Play on", "Play again");
  phone.play(G);
  assert.equal(rowsOf(phone, "race")[0], "Ann 3");
  phone.press("Play to 5 wins");
  for (const ending of ["Ann needs one more", "Ann takes the night"]) {
    phone.press("Play again");
    phone.play(G);
    phone.says(ending);
  }
});

test("the end of the night reaches a table that is still playing, whose game counts", () => {
  const games = [dealt(1, NAMES, G1), dealt(2, "Eve Flo Gus Hal", G)];
  const phone = new TestPhone(games[0], { games });
  phone.says("Table 1");
  phone.learns(games, { night: { word: true } });
  phone.says("Eve takes the night", "This game still counts.");
  phone.press("Back to my table");
  phone.play(G.replace(G1, ""));
  phone.says("Ann and Eve share the night");
  assert.deepEqual(rowsOf(phone, "podium"), ["Ann Eve 1 win"]);
});

test("a finished table's podium says that another is still playing", () => {
  const games = [dealt(1, NAMES, G1), dealt(2, "Eve Flo Gus Hal", G)];
  const phone = new TestPhone(games[1], { me: "Eve", games });
  phone.press("End the night");
  phone.says("Eve takes the night", "1 table is still playing");
});

test("a notice of what was taken back goes when another phone closes the round", () => {
  const phone = new TestPhone(dealt(1, NAMES), { me: "Ann" });
  phone.play("2S 3S 4S");
  phone.press("Undo");
  assert.equal(phone.state.notice.tag, "undone");
  phone.learns([dealt(1, NAMES, G1)]);
  assert.equal(phone.state.notice, null);
});

test("a past night's game has no race, and does not end tonight", () => {
  const phone = new TestPhone(gameOf("", { playedAt: LONG_AGO }));
  phone.play(G);
  phone.says("Ann wins");
  phone.lacks("End the night", "tonight");
});

test("End the night holds at once, is told to the server, and stays once it is answered", () => {
  const phone = after(wins("Ann"), { version: 3 });
  phone.press("End the night");
  phone.says("Ann takes the night", "Not saved yet");
  phone.lacks("Undo");
  assert.deepEqual(words(phone), [{ word: true }]);
  phone.reply({ version: 4 });
  phone.says("Ann takes the night");
  phone.lacks("Not saved yet");
});

test("Play on after an early end leaves the target standing, and goes after the end", () => {
  const phone = after(wins("Ann"), { target: 2 });
  phone.press("End the night", "Play on");
  phone.says("Ann needs one more");
  phone.reply({ version: 1 });
  phone.says("Ann needs one more");
  assert.deepEqual(words(phone), [{ word: true }, { word: null }]);
});

test("the end waits for the unsent hands of its game", () => {
  const phone = after([dealt(1, NAMES)]);
  phone.play(G);
  phone.press("End the night");
  assert.deepEqual(words(phone), []);
  phone.saveAll();
  assert.equal(words(phone).length, 1);
});

test("an end whose answer is lost is sent again as it was, and yields to a later Play on", () => {
  const phone = after(wins("Ann"));
  phone.press("End the night");
  phone.hear({ type: "answered", call: phone.calls[0], answer: null });
  phone.learns(wins("Ann"), { night: { word: null, version: 2 } });
  phone.hear({ type: "tick" }, 2000);
  assert.deepEqual(phone.calls, [phone.calls[0], phone.calls[0]]);
  phone.reply({ version: 1 });
  phone.says("Play again");
  phone.lacks("takes the night", "Not saved yet");
});

test("last night's unsent end does not end tonight", () => {
  const phone = after(wins("Ann"));
  phone.press("End the night");
  phone.learns(wins("Bob"), { night: { date: "2026-09-19" } });
  phone.lacks("takes the night");
});

test("a target is set from the race, and one that is reached already ends the night", () => {
  const phone = after(wins("Ann Ann"));
  phone.press("Play to 3 wins?");
  for (const [target, said] of [
    ["3 wins", "Ann needs one more"],
    ["2", "Ann takes the night"],
    ["Play as long as we like", "Ann leads"],
  ]) {
    if (target === "2") phone.fills("Other number", target);
    else phone.press(target);
    phone.says(said);
  }
  assert.deepEqual(words(phone), [{ target: 3 }]);
});

test("first to 2, won by Ann, Bob, Ann; game 2 is corrected to Ann: Ann takes the night", () => {
  const games = wins("Ann Ann Ann").with(1, dealt(2, NAMES, G.replace("4H 5S 6D", "AS AH AD")));
  const phone = after(games, { target: 2 });
  phone.opens("/games/game-2");
  phone.streams(games);
  phone.tap("panel", { tag: "cards" });
  phone.press("Round 3: Ann");
  phone.keys("4H 5S 6D");
  phone.answer("agree");
  phone.says("Ann takes the night");
  assert.deepEqual([rowsOf(phone, "podium"), words(phone)], [["Ann 3 wins"], []]);
});

test("table 2 deals offline during the deciding game, and reconnects: the night stays ended", () => {
  const games = [dealt(1, "Eve Flo Gus Hal", G), wonBy("Ann", 2)];
  const phone = new TestPhone(games[0], { games, night: { target: 2 } });
  phone.goesOffline();
  phone.press("Play again");
  phone.hear({ type: "link", linked: true });
  phone.learns([...games, wonBy("Ann", 3)], { night: { target: 2 } });
  const late = dealt(4, "Eve Flo Gus Hal");
  phone.reply({ game: late, ours: true });
  phone.learns([...games, wonBy("Ann", 3), late], { night: { target: 2 } });
  phone.says("Ann takes the night", "This game still counts.");
  assert.deepEqual(words(phone), []);
});

test("a deal from a lobby that says the night has ended plays on", () => {
  const phone = after(wins("Ann Ann"), { target: 2 });
  phone.opens("/clubs/club/seating");
  phone.says("The night has ended. Another game opens it again.");
  phone.press("Start game");
  assert.equal(phone.tray, "1-1");
  phone.reply({ game: dealt(3, NAMES), ours: true });
  assert.deepEqual([phone.tray, words(phone)], ["1-1", [{ word: false }]]);
});

test("four champions are all named, on a phone and on the TV", () => {
  const phone = after(wins("Ann Bob Cy Dee"), { word: true });
  for (const view of [null, "tv"]) {
    phone.tap("open", { place: { view } });
    assert.match(phone.text, /Ann, Bob, Cy,? and Dee share the night/);
    assert.deepEqual(rowsOf(phone, "podium"), ["Ann Bob Cy Dee 1 win"]);
  }
});

test("an earlier game that is opened after the night's end is not shown as its final", () => {
  const games = wins("Bob Ann Ann");
  const phone = after(games, { target: 2, ended: true });
  assert.equal(phone.all("laid").length, 2);
  phone.tap("open", { place: { view: null, game: games[0].id } });
  phone.learns(games, { night: { target: 2, ended: true } });
  phone.says("Ann takes the night", "Bob wins");
  assert.equal(phone.all("laid").length, 0);
});

test("the end of the night reaches a phone on an abandoned game, which can still be resumed", () => {
  const games = [wonBy("Ann", 1), dealt(2, NAMES, G1, { abandoned: true })];
  const phone = new TestPhone(games[1], { me: "Bob", games });
  phone.says("Resume the game");
  phone.learns(games, { night: { word: true } });
  phone.says("Ann takes the night", "Share the picture");
  phone.lacks("still counts");
  phone.press("Back to my table");
  phone.says("Resume the game");
});

test("a player who comes from a quicker table does not raise the number of the game", () => {
  const slow = ["Eve", "Flo", "Gus", "Ann"];
  const games = [
    ...wins("Ann Ann Ann"),
    dealt(4, "Eve Flo Gus Hal", G),
    dealt(5, "Bob Cy Dee Hal"),
    dealt(6, slow, G),
  ];
  const table = ({ id, serial, players }, number, played) => {
    const ids = players.map((each) => each.id);
    return { number, played, game: id, serial, players: ids, running: serial === 5 };
  };
  const tables = [table(games[4], 1, 4), table(games[5], 2, 2)];
  const phone = new TestPhone(games[5], { games, tables });
  phone.says("Table 2 · game 2");
  phone.goesOffline();
  phone.press("Play again");
  phone.play(G);
  phone.says("Table 2 · game 3");
});

test("an ended night names its last game's winner, and asks for no target", () => {
  const phone = after(wins("Ann Ann Bob"));
  phone.press("End the night");
  phone.says("Ann takes the night", "Bob wins the last game");
  phone.lacks("(this game)");
  phone.press("Tonight’s wins");
  phone.lacks("How many wins");
  phone.press("Play on");
  phone.says("How many wins take the night?");
});

test("a night that its target has ended states that target", () => {
  const phone = after(wins("Ann Ann"), { target: 2 });
  phone.press("Tonight’s wins");
  assert.deepEqual(phone.reads("hint"), ["First to 2 wins"]);
});
