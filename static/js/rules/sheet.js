// The score sheet: a game arranged by round and seat.
import { sumOf } from "./cards.js";

/**
 * @import { Card } from "./cards.js"
 * @typedef {import("../lib/names.js").Person & { badge?: import("../lib/dom.js").Child }} Player
 * @typedef {{ deal: string, jokers: boolean, ties: string }} Rules
 * @typedef {{ round: number, seat: number }} Turn both count from 1
 *
 * @typedef {object} Round
 * @property {number[]} seats those still in
 * @property {Record<number, Card[]>} hands by seat
 * @property {number | null} eaten
 * @property {string | null} reason
 * @property {number[]} tied those that the table has yet to choose from
 * @property {number[]} [gone] those of `seats` who have gone home, in that order; never empty
 *
 * @typedef {object} Sheet as web/sync/table_data.py sends it
 * @property {string} id
 * @property {number} version 0 while the server has not heard of the game
 * @property {number} [serial] grows with each game that the server stores
 * @property {boolean} [imported]
 * @property {string} [playedAt]
 * @property {boolean} [isPast] it is of an earlier night
 * @property {string | null} next the id of its rematch
 * @property {Player[]} players in seat order
 * @property {Rules} rules
 * @property {number} dealer
 * @property {boolean} abandoned
 * @property {Round[]} rounds those that have begun
 * @property {Turn[]} [left] who went home and in which round, in that order
 * @property {Record<string, number>} changed by turn, the version that last changed its hand
 */

/**
 * @template T
 * @param {T} data
 * @returns {T}
 */
export function copyOf(data) {
  // Several times quicker than going through JSON, and every tap makes many copies.
  if (!data || typeof data !== "object") return data;
  if (Array.isArray(data)) return /** @type {T} */ (data.map(copyOf));
  const copy = { ...data };
  for (const key in copy) copy[key] = copyOf(copy[key]);
  return copy;
}

/**
 * @template T
 * @param {T[]} list
 */
export function lastOf(list) {
  return list[list.length - 1];
}

/**
 * @param {number[]} seats
 * @returns {Round}
 */
export function newRound(seats) {
  return { seats, hands: {}, eaten: null, reason: null, tied: [] };
}

/** @param {Turn} turn */
export function turnKey(turn) {
  return `${turn.round}-${turn.seat}`;
}

/** @param {string} key one that begins as `turnKey` writes it */
export function turnOfKey(key) {
  const [round, seat] = key.split("-").map(Number);
  return { round, seat };
}

/**
 * @param {Turn} one
 * @param {Turn} other
 */
export function sameTurn(one, other) {
  return one.round === other.round && one.seat === other.seat;
}

/**
 * @param {Sheet} sheet
 * @param {Turn} turn
 * @returns {Card[] | null}
 */
export function handAt(sheet, turn) {
  return sheet.rounds[turn.round - 1]?.hands[turn.seat] ?? null;
}

/**
 * Every hand, by round and then by seat.
 * @param {Sheet} sheet
 */
export function handsOn(sheet) {
  return sheet.rounds.flatMap(({ seats, hands }, index) =>
    seats
      .filter((seat) => hands[seat])
      .map((seat) => ({ round: index + 1, seat, cards: hands[seat] })),
  );
}

/** @param {Sheet} sheet */
export function finalRound(sheet) {
  return sheet.players.length - 1;
}

/** @param {Round} round */
export function staying({ seats, gone }) {
  return seats.filter((seat) => !gone?.includes(seat));
}

/**
 * Nobody who has gone home is waited for, nor is the last one left at the table.
 * @param {Round} round
 */
export function waitingFor(round) {
  const seats = staying(round);
  return seats.length > 1 ? seats.filter((seat) => !round.hands[seat]) : [];
}

/**
 * The round in which the seat's player went home, if they did.
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function leftIn({ left }, seat) {
  return left?.find((turn) => turn.seat === seat)?.round;
}

/**
 * Brings each round's `gone` in line with the sheet's `left`.
 * @param {Sheet} sheet
 */
export function markGone({ rounds, left = [] }) {
  rounds.forEach((played, index) => {
    played.gone = left.flatMap(({ round, seat }) =>
      round <= index + 1 && played.seats.includes(seat) ? seat : [],
    );
    if (!played.gone.length) delete played.gone;
  });
}

/**
 * The eaten seats, in the order of leaving.
 * @param {Sheet} sheet
 */
export function eatenSeats(sheet) {
  return sheet.rounds.flatMap((round) => round.eaten ?? []);
}

/** @param {Sheet} sheet */
export function winnerOf(sheet) {
  const { seats, eaten } = lastOf(sheet.rounds);
  if (sheet.abandoned || !eaten) return null;
  return seats.filter((seat) => seat !== eaten)[0];
}

/** @param {Sheet} sheet */
export function isOver(sheet) {
  return sheet.abandoned || winnerOf(sheet) !== null;
}

/**
 * The seat's points, in all or up to and including a round.
 * @param {Sheet} sheet
 * @param {number} seat
 * @param {number} [through]
 */
export function totalOf(sheet, seat, through) {
  return sumOf(sheet.rounds.slice(0, through).flatMap((round) => round.hands[seat] ?? []));
}

/**
 * From the order of leaving, never from totals. Null while the seat is still in.
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function placeOf(sheet, seat) {
  const lost = sheet.rounds.find((round) => round.eaten === seat);
  if (lost) return lost.seats.length;
  return seat === winnerOf(sheet) ? 1 : null;
}

/**
 * Equal for two sheets exactly when they hold the same rules, hands and rulings.
 * @param {{ rules: Rules, rounds: Round[] }} sheet
 */
export function fingerprint({ rules, rounds }) {
  const played = rounds.map(({ seats, hands, eaten, reason, gone }) => {
    const laid = seats.map((seat) => [...(hands[seat] ?? [])].sort().join(" "));
    return [laid, eaten, reason, gone];
  });
  return JSON.stringify([rules.deal, rules.jokers, played]);
}
