// A phone that is out of reach begins a new night by its own clock.
import { blankClub, blankNight } from "../live/state/club.js";
import { eveningOf } from "../night/evening.js";

/** @import { State } from "../live/state/state.js" */

const DAY_MS = 24 * 3600 * 1000;

/**
 * Nobody has a win or waits for a seat, and the unsent games of earlier nights leave the race.
 * @param {State} state
 */
export function turnNight(state) {
  const { night, release, invite, latest, regulars, rules } = state.club;
  const begun = Date.parse(night.since);
  const nights = Math.floor((state.now - begun) / DAY_MS);
  // A clock that was a day ahead already when the server last spoke tells nothing.
  if (state.linked || !(nights > 0) || state.heardAt > begun + DAY_MS) return;
  /** @param {string} time */
  const later = (time) => stampOf(Date.parse(time) + nights * DAY_MS);
  const played = eveningOf(state).here.filter(({ guest }) => !guest);
  state.club = {
    ...blankClub(),
    release,
    invite,
    latest,
    regulars,
    rules,
    usual: played.length ? played : state.club.usual,
    night: {
      ...blankNight(),
      club: night.club,
      target: night.target,
      date: later(night.date).split("T")[0],
      since: later(night.since),
    },
  };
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
