// What an event does to the round's result and to the keys, judged against the state before it.
import { eatenSeats } from "../../rules/sheet.js";
import { overlay } from "../outbox/overlay.js";
import { GLANCE_MS, begunAt, hasKeys, modeOf } from "./modes.js";
import { dropMootDrafts, firstTurn, followHand, ownSeat, turnOnLoad } from "./next_seat.js";
import { openRefusal } from "./refusal.js";

/** @import { State } from "./state.js" */

/**
 * Puts up the result of a round that has closed, and finds the pad's place.
 * @param {State} state
 * @param {State} before
 * @param {boolean} isTap
 */
export function placePad(state, before, isTap) {
  const laid = overlay(state);
  const { sheet } = laid;
  const last = overlay(before);
  const keysWereUp = hasKeys(modeOf(before, last));
  const hadKeys = !isTap && keysWereUp;
  const eaten = eatenSeats(sheet);
  const shown = state.eaten;
  if (shown && eaten.some((seat, index) => seat !== shown[index])) state.result = eaten.length;
  else if (shown && eaten.length < shown.length) state.result = null;
  // What this person took back is old news once another phone has closed the round.
  const isOwnNotice = state.notice?.tag === "undone" || state.notice?.tag === "removed";
  if (!isTap && isOwnNotice && shown && eaten.length > shown.length) state.notice = null;
  state.eaten = eaten;

  if (!before.now) {
    state.aim = turnOnLoad(state, sheet);
    openRefusal(state);
  } else if (!shown) {
    // A thumb that was on its way to the last game's keys must find none in this one.
    const isUnderThumb = hadKeys || (!isTap && state.now - state.interruptedAt < GLANCE_MS);
    state.aim = isUnderThumb ? null : firstTurn(state, sheet);
  } else if (!state.aim) {
    const hasSatDown = ownSeat(state, sheet) && !ownSeat(before, last.sheet);
    const hasReopened = isTap && eaten.length < shown.length;
    if (hasSatDown || hasReopened) state.aim = firstTurn(state, sheet);
  } else if (state.aim.seat === ownSeat(before, last.sheet) && !begunAt(state, state.aim)) {
    // A claim has moved this player, and their old seat is another's.
    const seat = ownSeat(state, sheet);
    if (seat && seat !== state.aim.seat) state.aim = hadKeys ? null : firstTurn(state, sheet);
  }
  dropMootDrafts(state, sheet);
  followHand(state, laid, isTap && shown ? last.sheet : null);
  if (keysWereUp === hasKeys(modeOf(state, laid))) return;
  if (hadKeys) state.interruptedAt = state.now;
  if (isTap && state.lastTap) state.lastTap = { ...state.lastTap, movedKeys: true };
}
