import assert from "node:assert/strict";
import { test } from "node:test";

import { blankClub } from "../../../static/js/live/state/club.js";
import { openScreen } from "../../../static/js/live/state/state.js";
import { step } from "../../../static/js/live/state/step.js";

test("`Start game` just after another phone's deals no game of guests", () => {
  const players = ["Ann", "Bob", "Cy"];
  const club = { ...blankClub(), here: players.map((name) => ({ id: name, name })) };
  const table = { number: 1, game: "theirs", serial: 1, players, running: true, together: false };
  const events = [
    { type: "tick" },
    { type: "club", club: { ...club, latest: 1, tables: [table], seatings: [[0, 1, 2]] } },
    { type: "lobby", act: "start", spot: null },
  ];
  let state = openScreen({ me: "Ann", isOwner: true, club, game: null });
  for (const event of events) ({ state } = step(state, { ...event, at: 1000, luck: 0.5 }));
  assert.deepEqual(state.outbox, []);
  assert.equal(state.notice.tag, "dealt-elsewhere");
});
