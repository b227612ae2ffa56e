import assert from "node:assert/strict";
import { test } from "node:test";

import { errandAnswered, errandCall, say } from "../../../static/js/live/outbox/errands.js";
import { blankClub } from "../../../static/js/live/state/club.js";
import { openScreen } from "../../../static/js/live/state/state.js";
import { eveningOf } from "../../../static/js/night/evening.js";

function afterSayingThatAnnHasGone() {
  const here = ["Ann", "Bob", "Cy"].map((name) => ({ id: name, name }));
  const club = { ...blankClub(), here, seatings: [[2, 0, 1]] };
  const state = openScreen({ me: null, isOwner: false, club, game: null });
  say(state, { kind: "presence", said: { player: "Ann", here: false } });
  return state;
}

const answer = (state, data) => errandAnswered(state, errandCall(state), { status: 200, data });

test("two errands of one tap have keys of their own", () => {
  const state = afterSayingThatAnnHasGone();
  say(state, { kind: "presence", said: { player: "Bob", here: false } });
  const first = errandCall(state).body.key;
  answer(state, { version: 1 });
  assert.notEqual(errandCall(state).body.key, first);
});

test("someone who went home stays gone while the stream is behind the answer", () => {
  const state = afterSayingThatAnnHasGone();
  answer(state, { version: 1 });
  const { here, gone, seatings } = eveningOf(state);
  assert.deepEqual(state.errands, []);
  assert.deepEqual([here.map(({ id }) => id), gone], [["Bob", "Cy"], ["Ann"]]);
  assert.deepEqual(seatings, [["Cy", "", "Bob"]]);
});

test("an answer does not overrule what the stream has told of since", () => {
  const state = afterSayingThatAnnHasGone();
  state.club.night.version = 2;
  answer(state, { version: 1 });
  assert.deepEqual(eveningOf(state).gone, []);
});
