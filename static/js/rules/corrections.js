// Goes through the rounds after hands have changed, and rules those that need it.
import { copyOf, handsOn, markGone, waitingFor, winnerOf } from "./sheet.js";
import { closeRound, reopenRound, verdict } from "./verdict.js";

/**
 * @import { Card } from "./cards.js"
 * @import { Sheet, Turn } from "./sheet.js"
 * @typedef {Turn & { cards: Card[] | null }} Change null cards take the hand back
 * @typedef {"keep" | "replay" | null} Resolve
 * @typedef {{ sheet: Sheet, resolve: Resolve, struck: Turn[] }} Review
 */

/**
 * The sheet with the changes and all that follows from them.
 * Null when later hands rest on a ruling that fell, and `resolve` does not settle it.
 * @param {Sheet} before
 * @param {Change[]} changes
 * @param {Resolve} resolve
 * @param {number} first the round to start from
 * @returns {Review | null}
 */
export function review(
  before,
  changes,
  resolve,
  first = Math.min(...changes.map(({ round }) => round)),
) {
  const sheet = copyOf(before);
  markGone(sheet);
  for (const { round, seat, cards } of changes) {
    if (cards) sheet.rounds[round - 1].hands[seat] = cards;
    else delete sheet.rounds[round - 1].hands[seat];
  }
  for (let number = first; number <= sheet.rounds.length; number++) {
    const played = sheet.rounds[number - 1];
    const found = waitingFor(played).length ? null : verdict(sheet, number);
    const later = handsOn(sheet).filter(({ round }) => round > number);
    const isSettled = found?.reason !== "table" || played.reason === "table";
    if (played.eaten && found?.seats.includes(played.eaten) && isSettled) {
      played.reason = found.reason;
    } else if (played.eaten && later.length && resolve !== "replay") {
      if (!found || !(resolve || played.reason === "as-played")) return null;
      played.reason = "as-played";
    } else {
      reopenRound(sheet, number);
      if (found?.reason === "table") played.tied = found.seats;
      else if (found) closeRound(sheet, found.seats[0], found.reason);
      return { sheet, resolve, struck: later.map(({ round, seat }) => ({ round, seat })) };
    }
  }
  return { sheet, resolve, struck: [] };
}

/**
 * The first ruling of `before` that does not stand in `after`, and the winner of each.
 * @param {Sheet} before
 * @param {Sheet} after
 */
export function difference(before, after) {
  const index = before.rounds.findIndex(
    ({ eaten }, at) => eaten && eaten !== after.rounds[at]?.eaten,
  );
  if (index < 0) return null;
  const { eaten, tied } = after.rounds[index];
  const was = /** @type {number} */ (before.rounds[index].eaten);
  return { round: index + 1, was, eaten, tied, won: winnerOf(before), wins: winnerOf(after) };
}
