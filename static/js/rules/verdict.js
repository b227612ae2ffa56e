// Whom the cards of a round give to the shark.
import { ACE_POINTS, CARDS_LAID, pointsOf } from "./cards.js";
import { finalRound, lastOf, markGone, newRound, totalOf, waitingFor } from "./sheet.js";

/** @import { Sheet } from "./sheet.js" */

/**
 * One seat and why, or with the reason "table" the several that the table chooses from.
 * @param {Sheet} sheet
 * @param {number} number a round that has all its hands
 */
export function verdict(sheet, number) {
  const { seats, hands, gone } = sheet.rounds[number - 1];
  if (gone) return { seats: [gone[0]], reason: "left" };
  let losers = highestBy(seats, (seat) => totalOf(sheet, seat, number));
  if (losers.length === 1) return { seats: losers, reason: "highest" };
  if (sheet.rules.ties === "high-card") {
    /** @param {number} seat */
    const highestFirst = (seat) => hands[seat].map(pointsOf).sort((one, other) => other - one);
    for (const nth of [0, 1, 2]) losers = highestBy(losers, (seat) => highestFirst(seat)[nth]);
  }
  return { seats: losers, reason: losers.length === 1 ? "high-card" : "table" };
}

/**
 * Writes a ruling on the sheet's last round, and begins the next, which may be forfeited at once.
 * @param {Sheet} sheet
 * @param {number} eaten
 * @param {string} reason
 */
export function closeRound(sheet, eaten, reason) {
  const round = Object.assign(lastOf(sheet.rounds), { eaten, reason, tied: [] });
  if (sheet.rounds.length === finalRound(sheet)) return;
  sheet.rounds.push(newRound(round.seats.filter((seat) => seat !== eaten)));
  markGone(sheet);
  const next = lastOf(sheet.rounds);
  if (next.gone && !waitingFor(next).length) closeRound(sheet, next.gone[0], "left");
}

/**
 * Takes a round's ruling or tie off the sheet, and all later rounds.
 * @param {Sheet} sheet
 * @param {number} number
 */
export function reopenRound(sheet, number) {
  sheet.rounds.length = number;
  Object.assign(lastOf(sheet.rounds), { eaten: null, reason: null, tied: [] });
}

/**
 * When a round waits for one hand: the points that it must stay under, and whether any hand can.
 * @param {Sheet} sheet
 */
export function handToBeat(sheet) {
  const round = lastOf(sheet.rounds);
  const [seat, ...more] = waitingFor(round);
  if (!seat || more.length || round.gone) return null;
  const others = round.seats.filter((each) => each !== seat);
  const under = Math.max(...others.map((each) => totalOf(sheet, each))) - totalOf(sheet, seat);
  return { seat, under, outlook: outlookUnder(under, sheet.rules.jokers) };
}

/**
 * @param {number} points
 * @param {boolean} hasJokers
 */
function outlookUnder(points, hasJokers) {
  const lowestHand = hasJokers ? 4 : 6;
  if (points < lowestHand) return "lost";
  if (points === lowestHand) return "tie";
  return points > CARDS_LAID * ACE_POINTS ? "safe" : "open";
}

/**
 * @param {number[]} seats
 * @param {(seat: number) => number} score
 */
function highestBy(seats, score) {
  const highest = Math.max(...seats.map(score));
  return seats.filter((seat) => score(seat) === highest);
}
