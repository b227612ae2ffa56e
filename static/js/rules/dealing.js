// The real cards: how many there are, and who deals next.
import { RANKS, SUITS } from "./cards.js";
import { JOKERS } from "./deck.js";
import { newRound } from "./sheet.js";

/** @import { Player, Rules, Sheet } from "./sheet.js" */

export const USUAL_PLAYERS = 4;
export const MOST_SEATS = 8;

/** @param {Sheet} sheet */
export function deckSize(sheet) {
  return RANKS.length * SUITS.length + (sheet.rules.jokers ? JOKERS : 0);
}

/**
 * The deal passes to the next seat, and stays with that seat's player if they have moved.
 * If they are out, whoever took their seat deals, or else the next player who is still in.
 * @param {Sheet} sheet
 * @param {Player[]} players those of the following game
 */
export function nextDealer(sheet, players = sheet.players) {
  const count = sheet.players.length;
  for (let step = 0; step < count; step++) {
    const index = (sheet.dealer + step) % count;
    const seat = players.findIndex(({ id }) => id === sheet.players[index].id) + 1;
    if (seat || players.length === count) return seat || index + 1;
  }
  return sheet.dealer < players.length ? sheet.dealer + 1 : 1;
}

/**
 * The game after this one, as the server will deal it.
 * @param {Sheet} sheet
 * @param {string} id
 * @returns {Sheet}
 */
export function rematchOf(sheet, id, players = sheet.players) {
  return newGame(id, players, rulesAfter(sheet), nextDealer(sheet, players));
}

/**
 * A deal that a big table forced is dropped.
 * @param {Sheet} sheet
 */
export function rulesAfter({ rules, players }) {
  return players.length > USUAL_PLAYERS ? { ...rules, deal: "classic" } : rules;
}

/**
 * With more than four players the stock can run out, so the whole deck is shuffled each round.
 * @param {string} id
 * @param {Player[]} players
 * @param {Rules} rules
 * @param {number} dealer
 * @returns {Sheet}
 */
export function newGame(id, players, rules, dealer) {
  return {
    id,
    version: 0,
    next: null,
    players,
    rules: { ...rules, deal: players.length > USUAL_PLAYERS ? "reshuffle" : rules.deal },
    dealer,
    abandoned: false,
    rounds: [newRound(players.map((_, index) => index + 1))],
    changed: {},
  };
}
