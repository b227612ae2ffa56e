import assert from "node:assert/strict";
import { test } from "node:test";

import { blankClub } from "../../../static/js/live/state/club.js";
import { modeOf } from "../../../static/js/live/state/modes.js";
import { openScreen } from "../../../static/js/live/state/state.js";
import { step } from "../../../static/js/live/state/step.js";
import { newGame } from "../../../static/js/rules/dealing.js";

const players = ["Ann", "Bob", "Cy"];
const club = { ...blankClub(), here: players.map((name) => ({ id: name, name })) };
const table = { number: 1, game: "theirs", serial: 1, players, running: true, together: false };
const dealt = { ...club, latest: 1, tables: [table], seatings: [[0, 1, 2]] };
const game = { ...newGame("theirs", club.here, club.rules, 1), version: 1, serial: 1 };
const lobby = (act, more) => ({ type: "lobby", act, spot: null, ...more });

/** Ann's phone, after these events in its lobby. */
function after(...events) {
  let state = openScreen({ me: "Ann", isOwner: true, club, game: null });
  for (const event of [{ type: "tick" }, ...events])
    ({ state } = step(state, { ...event, at: 60000, luck: 0.5 }));
  return state;
}

test("`Start game` just after another phone's deals no game of guests", () => {
  const state = after({ type: "club", club: dealt }, lobby("start"));
  assert.deepEqual(state.outbox, []);
  assert.equal(state.notice.tag, "dealt-elsewhere");
});

test("a lobby whose people another phone has all seated gives way, even with its question up", () => {
  const touch = lobby("raise", { row: 1 });
  const state = after(touch, { type: "club", club: dealt }, lobby("start"), { type: "game", game });
  assert.equal(modeOf(state).tag, "entering");
});
