// What the phone shows: the server's last game, with this phone's unsent requests laid over it.
import { newGame } from "../../rules/dealing.js";
import { copyOf, turnKey } from "../../rules/sheet.js";
import { attempt } from "./attempt.js";
import { isAside } from "./request.js";

/**
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { State } from "../state/state.js"
 * @import { Attempt } from "./attempt.js"
 * @import { Problem, Request } from "./request.js"
 *
 * @typedef {{ request: Request, before: Sheet, result: Attempt }} Layer
 * @typedef {{ request: Request, before: Sheet, problem: Problem }} Question
 *
 * @typedef {object} Overlay
 * @property {Sheet} sheet its `changed` holds only what other phones did
 * @property {Layer[]} layers in the order in which the server will get them
 */

// Stands in while the screen has no game. It has no seat, and takes no hand.
const NO_GAME = {
  ...newGame("", [], { deal: "classic", jokers: false, ties: "ask" }, 1),
  abandoned: true,
};
const ATTEMPTS_KEPT = 300;
/** @type {Map<string, Attempt>} */
const attempts = new Map();

/**
 * @param {State} state
 * @param {string} id
 * @returns {Overlay}
 */
export function overlay(state, id = state.showing) {
  let sheet = baseSheet(state, id);
  /** @type {Layer[]} */
  const layers = [];
  for (const request of state.outbox.filter(({ game }) => game === id)) {
    const result = attemptOnce(sheet, request);
    layers.push({ request, before: sheet, result });
    if (result.tag === "applies") sheet = result.sheet;
    if (result.tag !== "blocked") sheet = withoutChangesTo(sheet, request);
  }
  return { sheet, layers };
}

/**
 * The first request that cannot go on without a person.
 * @param {Overlay} laid
 * @returns {Question | null}
 */
export function questionIn({ layers }) {
  for (const { request, before, result } of layers) {
    if (result.tag === "blocked") return { request, before, problem: result.problem };
  }
  return null;
}

/**
 * The games that have unsent requests, the oldest first.
 * @param {Pick<State, "outbox">} state
 */
export function unsentGames(state) {
  return [...new Set(state.outbox.map((request) => request.game))];
}

/**
 * Each tap lays the outbox over the game many times, and with no server it holds whole games.
 * @param {Sheet} sheet
 * @param {Request} request
 */
function attemptOnce(sheet, request) {
  const key = JSON.stringify([sheet, request]);
  const result = attempts.get(key) ?? attempt(copyOf(sheet), copyOf(request));
  if (attempts.size > ATTEMPTS_KEPT) attempts.clear();
  attempts.set(key, result);
  return result;
}

/**
 * @param {State} state
 * @param {string} id
 * @returns {Sheet}
 */
function baseSheet(state, id) {
  const game = state.games[id] ?? NO_GAME;
  const own = state.ownVersions[id] ?? [];
  const byOthers = Object.entries(game.changed).filter(([, version]) => !own.includes(version));
  let { next } = game;
  for (const request of state.outbox) {
    if (id && "after" in request && request.after === id && !isAside(request))
      next = request.kind === "deal" ? request.game : null;
  }
  const isPast = !!game.playedAt && game.playedAt < state.club.night.since;
  return { ...game, isPast, changed: Object.fromEntries(byOthers), next };
}

/**
 * What a request has put in a turn, the requests after it have seen.
 * @param {Sheet} sheet
 * @param {Request} request
 */
function withoutChangesTo(sheet, request) {
  const changed = { ...sheet.changed };
  for (const hand of request.hands) delete changed[turnKey(hand)];
  return { ...sheet, changed };
}
