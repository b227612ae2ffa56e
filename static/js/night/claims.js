// Someone who gives a name may have been playing as a guest.
import { say } from "../live/outbox/errands.js";

/**
 * @import { Guest } from "../live/state/club.js"
 * @import { State } from "../live/state/state.js"
 *
 * @typedef {{ about: string, guests: string[] }} ClaimQuestion
 *   It is put once for a night and a player, and stands until it is answered. Then it has no `guests`.
 */

/**
 * Puts the question if a guest who is still here sat down before this player did.
 * @param {State} state
 */
export function askAboutGuests(state) {
  const { me, club, linked } = state;
  const about = `${club.night.date} ${me}`;
  if (!me || !linked || state.claimQuestion?.about === about) return;
  /** @param {string} player */
  function firstGame(player) {
    const place = club.here.findIndex(({ id }) => id === player);
    const index = club.seatings.findIndex((seated) => seated.includes(place));
    return place < 0 || index < 0 ? Infinity : index;
  }
  const earlier = club.guests.filter(({ id }) => firstGame(id) < firstGame(me));
  state.claimQuestion = { about, guests: earlier.map(({ id }) => id) };
}

/**
 * The guests that the open question is about, less those whom others have claimed meanwhile.
 * @param {State} state
 */
export function guestsAskedAbout({ claimQuestion, club, me }) {
  const asked = claimQuestion?.about === `${club.night.date} ${me}` ? claimQuestion.guests : [];
  return club.guests.filter(({ id, claimedBy }) => asked.includes(id) && !claimedBy);
}

/**
 * @param {State} state
 * @param {Guest} guest
 */
export function isMine({ errands, me }, guest) {
  let mine = !!me && guest.claimedBy === me;
  for (const { kind, said } of errands) {
    if (kind === "claim" && said.guest === guest.id) mine = said.mine;
  }
  return mine;
}

/**
 * The screen stays up, to show what was claimed and to offer Undo.
 * @param {State} state
 * @param {string} guest
 * @param {boolean} mine
 */
export function claim(state, guest, mine) {
  say(state, { kind: "claim", said: { guest, mine } });
  closeQuestion(state);
  state.view = "guests";
}

/** @param {State} state */
export function closeQuestion({ claimQuestion }) {
  if (claimQuestion) claimQuestion.guests = [];
}
