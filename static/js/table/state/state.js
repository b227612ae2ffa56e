// All that the game screen knows. It is plain data: the functions in this folder change a copy of it.

/**
 * @import { Night, Table } from "../night/score.js"
 * @import { Card } from "../rules/cards.js"
 * @import { Benches } from "../rules/rotation.js"
 * @import { Sheet, Turn } from "../rules/sheet.js"
 * @import { Addressed, Move, Request } from "../outbox/request.js"
 * @import { Call } from "../outbox/sending.js"
 *
 * @typedef {Turn & Addressed & { game: string, cards: Card[], text: string, tappedAt: number, firstTapAt?: number }} Draft
 *   A hand that has been begun. Its address is set at the first tap.
 *
 * @typedef {object} Mending
 * @property {boolean} bySeat it was opened by a tap that could also have meant a new hand
 * @property {boolean} unsure and the taps since look like a new hand
 * @property {string | null} joins the refused request that it is part of
 * @typedef {Draft & Mending} Correction
 *
 * @typedef {{ id: string, game: string, inverse: (Move & { reopens?: number }) | null }} Action
 *
 * @typedef {(
 *   | { tag: "undone", move: Move }
 *   | { tag: "dropped" | "parked", draft: Draft }
 *   | { tag: "removed", cards: Card[] }
 *   | { tag: "nothing-to-undo" | "too-few" | "tie-gone" | "needs-server" }
 * )} Notice
 *
 * @typedef {object} Kept what outlives the page
 * @property {Record<string, Sheet>} games as the server last sent each, or as this phone dealt it
 * @property {Record<string, number[]>} ownVersions by game, the versions that this phone made
 * @property {Request[]} outbox
 * @property {Action[]} actions what Undo can take back, the latest last
 * @property {Draft[]} drafts
 * @property {Correction | null} correction
 *
 * @typedef {{ night: Night, tables: Table[] }} Evening
 * @typedef {Evening & Benches & { phones: string[], waiting: { id: string, name: string }[], latest: number, invite: string }} Club
 *
 * @typedef {object} Passing
 * @property {string | null} me this phone's player
 * @property {Club} club
 * @property {string} showing the game on the screen
 * @property {string | null} following the game to move to, once nothing here is left half done
 * @property {(Turn & { chosen: boolean, own?: number }) | null} aim whose cards the next tap enters; `own` was the phone's seat then
 * @property {Record<string, number>} arrivals by turn, when its hand last changed under this person's eyes
 * @property {{ cards: Card[], seat: number, at: number }[]} lastArrivals those of the game that the phone was led away from
 * @property {number[] | null} eaten as last shown, to tell when a round closes
 * @property {number | null} result the round whose result is up
 * @property {{ tag: "joker" | "tie" } | { tag: "cards", joins: string | null } | { tag: "seat", seat: number } | null} panel
 * @property {(Notice & { at: number }) | null} notice
 * @property {{ x: number, y: number, at: number } | null} lastTap one that a bounce must not repeat
 * @property {boolean} linked
 * @property {Call | null} sending
 * @property {number} failedAt
 * @property {number} now the time of the event
 * @property {string} freshId an id for what the event makes
 *
 * @typedef {Kept & Passing} State
 */

/** @returns {Kept} */
function nothingKept() {
  return { games: {}, ownVersions: {}, outbox: [], actions: [], drafts: [], correction: null };
}

/**
 * The state of a page that has just opened on a game. The first step makes it ready to draw.
 * @param {{ me: string | null, club: Club, game: Sheet }} page
 * @param {Kept} kept
 */
export function openTable({ me, club, game }, kept = nothingKept()) {
  /** @type {State} */
  const state = {
    ...kept,
    me,
    club,
    showing: game.id,
    following: null,
    aim: null,
    arrivals: {},
    lastArrivals: [],
    eaten: null,
    result: null,
    panel: null,
    notice: null,
    lastTap: null,
    linked: true,
    sending: null,
    failedAt: 0,
    now: 0,
    freshId: "",
  };
  acceptGame(state, game);
  // A game that the server has not heard of has no address, so a reload opens the one before it.
  for (const request of state.outbox) {
    if (request.kind === "deal" && request.after === state.showing) state.showing = request.game;
  }
  showGame(state, state.showing);
  return state;
}

/**
 * Answers and the stream can cross, so an older game is taken only from a server that went back,
 * as after a restore: one that is older than the version `known` before the server was asked.
 * @param {State} state
 * @param {Sheet} game
 * @param {number} known
 */
export function acceptGame(state, game, known = 0) {
  const held = state.games[game.id];
  for (const [turn, version] of Object.entries(game.changed)) {
    if (game.id === state.showing && version > held?.version) state.arrivals[turn] = state.now;
  }
  if (game.version < known) delete state.ownVersions[game.id];
  if (!held || game.version >= held.version || game.version < known) state.games[game.id] = game;
}

/**
 * @param {State} state
 * @param {string} id
 */
export function showGame(state, id) {
  const begun = state.drafts
    .filter((draft) => draft.game === id)
    .sort((one, other) => other.tappedAt - one.tappedAt);
  state.showing = id;
  state.aim = begun.length ? { round: begun[0].round, seat: begun[0].seat, chosen: true } : null;
  state.arrivals = {};
  state.eaten = null;
  state.result = null;
  state.panel = null;
}

/**
 * @param {State} state
 * @param {Notice} notice
 */
export function notify(state, notice) {
  state.notice = { ...notice, at: state.now };
}
