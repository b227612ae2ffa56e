// The night on the game screen: the race, the podium and several tables.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withOwnGames } from "../../../static/js/night/own_games.js";
import { G, G1, LONG_AGO, NAMES, TestPhone, gameOf, nightOf, textOf } from "./test_phone.js";

const playersOf = (names) => names.map((name) => ({ id: name, name }));
const wonBy = (name, id) =>
  gameOf(G, {
    id,
    players: playersOf([name, ...NAMES.filter((each) => each !== name)].slice(0, 4)),
  });
const nightWith = (games, fields) => ({ ...withOwnGames(nightOf(fields), games), ...fields });
const rowsOf = (phone, list) => phone.all(list)[0].children.map(textOf);

test("the race names the game, the target and who needs one more", () => {
  const games = [wonBy("Ann", "a"), wonBy("Bob", "b"), gameOf("", { id: "c" })];
  const night = nightWith(games, { target: 2 });
  for (const number of [1, 2]) {
    const phone = new TestPhone(games[number - 1], { night });
    phone.says(`Game ${number} tonight`, "First to 2 wins", "Ann and Bob need one more");
    assert.deepEqual(rowsOf(phone, "race"), ["Ann 1", "Bob 1", "Cy 0", "Dee 0"]);
  }
});

test("a player has their wins at their seat, and keeps their colour in another", () => {
  const next = gameOf("", { id: "c", players: playersOf(NAMES.toReversed()) });
  const night = nightWith([wonBy("Ann", "a"), wonBy("Ann", "b"), next]);
  const colours = (parts) => parts.map(({ attributes }) => attributes.class.match(/colour-\d/)[0]);
  const inTheRace = colours(new TestPhone(wonBy("Ann", "b"), { night }).all("li"));
  const phone = new TestPhone(next, { night });
  assert.deepEqual(colours(phone.all("seat")), inTheRace.toReversed());
  assert.deepEqual(
    phone.all("wins").map(({ attributes }) => attributes["aria-label"]),
    ["2 wins"],
  );
});

test("with no server the race goes on to the podium, and past it", () => {
  const phone = new TestPhone(gameOf(G), { night: nightWith([gameOf(G)], { target: 2 }) });
  phone.hear({ type: "link", linked: false });
  phone.press("Play again");
  phone.play(G);
  phone.says("Ann takes the night", "Not saved yet", "Best hand Ann 2♠3♠4♠");
  assert.deepEqual(rowsOf(phone, "podium"), ["Ann 2 wins"]);
  phone.press("Play again");
  phone.play(G);
  assert.equal(rowsOf(phone, "race")[0], "Ann 3");
  phone.says("Raise the target to 5");
});

test("the end of the night reaches a table that is still playing, whose game counts", () => {
  const games = [gameOf(G1), wonBy("Eve", "other")];
  const tables = games.map(({ id }, index) => ({ number: index + 1, game: id, players: [] }));
  const phone = new TestPhone(games[0], { night: nightWith(games), tables });
  phone.says("Table 1");
  phone.learns({ night: nightWith(games, { ended: true }) });
  phone.says("Eve takes the night", "This game still counts.");
  phone.press("Finish the game");
  assert.equal(phone.all("keys").length, 1);
  phone.play(G.replace(G1, ""));
  phone.says("Ann and Eve share the night");
  assert.deepEqual(rowsOf(phone, "podium"), ["Ann Eve 1 win"]);
});

test("a past night's game has no race, and does not end tonight", () => {
  const phone = new TestPhone(gameOf("", { playedAt: LONG_AGO }));
  phone.play(G);
  phone.says("Ann wins");
  assert.doesNotMatch(phone.text, /End the night|tonight/);
});
