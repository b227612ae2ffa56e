// The race that a phone shows while the server has not heard of all its games.
import "../blank_page.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { withOwnGames } from "../../../static/js/night/tonight.js";
import { oneWinShort, sharksFavourite } from "../../../static/js/night/score.js";
import { ANN, G, G1, gameOf, nightOf, withHand } from "../live/test_phone.js";

const empty = nightOf({ target: 2 });
const won = (id) => gameOf(G, { id });
const winsIn = ({ players }) => players.map(({ name, wins }) => `${name} ${wins}`).join(", ");

test("a whole night is counted from the cards alone", () => {
  const night = withOwnGames(empty, [won("a"), gameOf(G1, { id: "b" })]);
  assert.equal(winsIn(night), "Ann 1, Bob 0, Cy 0, Dee 0");
  assert.deepEqual(night.bestHand, { figure: 9, holders: ["Ann"] });
  assert.deepEqual(night.bestCards, ["2S", "3S", "4S"]);
  assert.deepEqual(night.closestEscape, { figure: 14, holders: ["Cy", "Ann"] });
  assert.deepEqual(sharksFavourite(night), { figure: 1, holders: ["Dee"] });
  assert.equal(oneWinShort(night)[0].name, "Ann");
});

test("a game that the server has counted is not counted again", () => {
  const counted = withOwnGames(empty, [won("a")]);
  assert.deepEqual(withOwnGames(counted, [won("a")]), counted);
});

test("the target ends the night, and a correction that undoes it opens it", () => {
  const ended = withOwnGames(empty, [won("a"), won("b")]);
  assert.equal(ended.ended, true);

  const corrected = withOwnGames(ended, [withHand(won("b"), 3, ANN, "AS AH AD")]);
  assert.deepEqual([corrected.ended, winsIn(corrected)], [false, "Ann 1, Bob 1, Cy 0, Dee 0"]);
});
