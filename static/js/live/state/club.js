// The club as the server last told of it: see web/sync/club_data.py.

/**
 * @import { Person } from "../../lib/names.js"
 * @import { Night } from "../../night/score.js"
 * @import { Card } from "../../rules/cards.js"
 * @import { Rules } from "../../rules/sheet.js"
 *
 * @typedef {object} Table a table's latest game
 * @property {number} number
 * @property {number} played its games tonight, with this one
 * @property {string} game
 * @property {number} serial
 * @property {string[]} players
 * @property {boolean} running
 * @property {boolean} together it is one of several that the lobby dealt in one go
 *
 * @typedef {Person & { claimedBy: string | null, table: string[], cards: Card[] }} Guest
 *   With the players of their last game, and their last hand.
 *
 * @typedef {object} Club
 * @property {string} release the server's
 * @property {string} invite changes with the invite
 * @property {Night} night
 * @property {number} latest the serial of tonight's newest game
 * @property {Table[]} tables
 * @property {Person[]} here in the order of their coming
 * @property {string[]} gone those who played tonight and have gone home, and the retired
 * @property {string[]} phones those who have a phone here
 * @property {boolean} sharedPhone a phone with no name has entered hands tonight
 * @property {number[][]} seatings of tonight's games, oldest first, as places in `here` or -1
 * @property {Person[]} regulars
 * @property {Person[]} usual the last night's players, until tonight has a game
 * @property {Rules} rules of the last game
 * @property {Guest[]} guests
 */

/** @returns {Club} one of which nothing is known */
export function blankClub() {
  return {
    release: "",
    invite: "",
    night: blankNight(),
    latest: 0,
    tables: [],
    here: [],
    gone: [],
    phones: [],
    sharedPhone: false,
    seatings: [],
    regulars: [],
    usual: [],
    rules: { deal: "classic", jokers: false, ties: "high-card" },
    guests: [],
  };
}

/** @returns {Night} */
export function blankNight() {
  return {
    club: null,
    date: "",
    since: "",
    target: null,
    word: null,
    version: 0,
    ended: false,
    players: [],
    counted: {},
    bestHand: null,
    bestCards: [],
    closestEscape: null,
  };
}
