// When a practice game gives way to a real one.
import { overlay } from "../live/outbox/overlay.js";
import { viewOf } from "../live/state/modes.js";
import { ownSeat } from "../live/state/next_seat.js";
import { isOver } from "../rules/sheet.js";

/**
 * Whether the live screen is on a running game that is new, or in which this phone's player sits.
 * @param {import("../live/state/state.js").State} state the real one
 * @param {string[]} earlier the games that had been dealt when the practice began
 */
export function isCalledAway(state, earlier) {
  const { sheet } = overlay(state);
  // A host who is seating another table stays in the lobby, whatever is dealt.
  if (isOver(sheet) || viewOf(state) === "lobby") return false;
  return !earlier.includes(sheet.id) || ownSeat(state, sheet) > 0;
}

/** @param {import("../live/state/state.js").State} state */
export function gamesDealt({ club, showing }) {
  return [showing, ...club.tables.map(({ game }) => game)];
}
