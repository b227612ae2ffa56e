// A phone that is out of reach begins a new night by its own clock.

/** @import { State } from "../../live/state/state.js" */

const DAY_MS = 24 * 3600 * 1000;

/**
 * How many nights have begun since the server last told of one.
 * @param {State} state
 * @param {number} heardAt
 */
export function nightsPassed({ club, now }, heardAt) {
  const begun = Date.parse(club.night.since);
  // A clock that was a day ahead already then tells nothing.
  if (heardAt > begun + DAY_MS) return 0;
  return Math.max(0, Math.floor((now - begun) / DAY_MS));
}

/**
 * Nobody has a win or waits for a seat, and the unsent games of earlier nights leave the race.
 * @param {State} state
 * @param {number} nights
 */
export function beginNight(state, nights) {
  /** @param {string} time */
  const later = (time) => stampOf(Date.parse(time) + nights * DAY_MS);
  const { night } = state.club;
  const score = {
    players: [],
    counted: {},
    ended: false,
    bestHand: null,
    bestCards: [],
    closestEscape: null,
  };
  const next = {
    ...night,
    ...score,
    date: later(night.date).split("T")[0],
    since: later(night.since),
  };
  state.club = { ...state.club, night: next, tables: [], phones: [], waiting: [] };
  for (const request of state.outbox) {
    if (request.kind === "deal") state.games[request.game].playedAt = stampOf(request.dealtAt);
  }
}

/**
 * A time as the server writes it.
 * @param {number} time
 */
export function stampOf(time) {
  return new Date(time).toISOString().replace(/\.\d+/, "");
}
