// All that the live screen knows. It is plain data: `step` changes a copy of it.
import { isAside } from "../outbox/request.js";
import { blankClub } from "./club.js";

/**
 * @import { Lobby } from "../../lobby/list.js"
 * @import { ClaimQuestion } from "../../night/claims.js"
 * @import { Card } from "../../rules/cards.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @import { Errand } from "../outbox/errands.js"
 * @import { Addressed, Move, Request } from "../outbox/request.js"
 * @import { Call } from "../outbox/sending.js"
 * @import { Club } from "./club.js"
 * @import { Refusal } from "./refusal.js"
 *
 * @typedef {Turn & Addressed & { game: string, cards: Card[], text: string, tappedAt: number }} Draft
 *   A hand that has been begun. Its address is set at the first tap.
 *
 * @typedef {object} Mending
 * @property {boolean} bySeat it was opened by a tap that could also have meant a new hand
 * @property {boolean} unsure and its cards were tapped anew
 * @property {string | null} joins the refused request that it is part of
 * @typedef {Draft & Mending} Correction
 *
 * @typedef {{ id: string, game: string, inverse: (Move & { reopens?: number }) | null }} Action
 *
 * @typedef {(
 *   | { tag: "undone", move: Move }
 *   | { tag: "dropped" | "parked", draft: Draft }
 *   | { tag: "removed", cards: Card[] }
 *   | { tag: "repeated", seat: number, cards: Card[] }
 *   | { tag: "nothing-to-undo" | "too-few" | "tie-gone" | "needs-server" | "dealt-elsewhere" }
 *   | { tag: "refused", detail: string }
 * )} Notice
 *
 * @typedef {object} Kept what outlives the page
 * @property {Record<string, Sheet>} games as the server last sent each, or as this phone dealt it
 * @property {Record<string, number[]>} ownVersions by game, the versions that this phone made
 * @property {Request[]} outbox
 * @property {Action[]} actions what Undo can take back, the latest last
 * @property {Draft[]} drafts
 * @property {Correction | null} correction
 * @property {Errand[]} errands
 * @property {Lobby | null} lobby once someone has touched it
 * @property {ClaimQuestion | null} claimQuestion
 *
 * @typedef {object} Snapshot what a screen starts from: see web/sync/live.py
 * @property {string | null} me this phone's player
 * @property {boolean} isOwner
 * @property {Club} club
 * @property {Sheet | null} game
 * @property {number} [heardAt] when the server told of it, unless that was just now
 *
 * @typedef {"name" | "guests" | "lobby" | "invite" | "night" | "home" | "tv"} View
 *
 * @typedef {object} Passing
 * @property {string | null} me
 * @property {boolean} isOwner
 * @property {Club} club
 * @property {number} heardAt
 * @property {View | null} view what a person has opened over the game
 * @property {string} showing the game on the screen; empty for none
 * @property {string | null} following the game to move to, once it is here and nothing is left half done
 * @property {{ game: string, latest: number } | null} pin a game that a person has opened, and the
 *   serial of the newest one by then
 * @property {boolean} sawEnd this person has been told that the night is over, and plays their game out
 * @property {(Turn & { overtaken?: boolean }) | null} aim whose cards the keys take, or null for no
 *   keys. `overtaken`: it stays there although another phone has entered that hand
 * @property {Record<string, number>} arrivals by turn, when its hand last changed under this person's eyes
 * @property {number} interruptedAt when news last took the keys away
 * @property {Refusal | null} refusal
 * @property {{ seat: number, cards: Card[], tapped: Card[] } | null} mended a refused hand that a key
 *   has just put right, and those of its cards that were tapped since the refusal
 * @property {number[] | null} eaten as last shown, to tell when a round closes; null in a game not yet shown
 * @property {number | null} result the round whose result is up
 * @property {{ tag: "joker" | "tie" } | { tag: "cards", joins: string | null } | { tag: "seat", seat: number } | null} panel
 * @property {(Notice & { at: number }) | null} notice
 * @property {import("./double_tap.js").Spot | null} lastTap one that a bounce must not repeat
 * @property {boolean} linked
 * @property {Call | null} sending
 * @property {number} failedAt
 * @property {number} now the time of the event
 * @property {string} freshId an id for what the event makes
 *
 * @typedef {Kept & Passing} State
 */

/** @returns {Kept} */
export function nothingKept() {
  return {
    games: {},
    ownVersions: {},
    outbox: [],
    actions: [],
    drafts: [],
    correction: null,
    errands: [],
    lobby: null,
    claimQuestion: null,
  };
}

/**
 * The state of a page that has just opened. The first step makes it ready to draw.
 * @param {Snapshot} snapshot
 * @param {Kept} kept
 * @param {string} [asked] the game that its address names
 */
export function openScreen({ me, isOwner, club, game, heardAt = 0 }, kept = nothingKept(), asked) {
  /** @type {State} */
  const state = {
    ...kept,
    me,
    isOwner,
    club,
    heardAt,
    view: null,
    showing: "",
    following: null,
    pin: null,
    sawEnd: club.night.ended && !isOnlooker(me, game),
    aim: null,
    arrivals: {},
    interruptedAt: 0,
    refusal: null,
    mended: null,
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
  // A game that the phone dealt goes by another id once it has been sent.
  if (game?.version) acceptGame(state, game);
  state.showing = [asked, game?.id].find((id) => state.games[id ?? ""]?.version) ?? "";
  // Until then it has no address, and is found from the game before it or from the club's.
  for (const request of state.outbox) {
    const isNext = request.kind === "deal" && (!asked || request.after === state.showing);
    if (isNext && !isAside(request)) state.showing = request.game;
  }
  return state;
}

/**
 * What is unsent, for a page that shows no table and knows nothing of the club.
 * @param {Kept} [kept]
 */
export function openUnsent(kept) {
  return openScreen({ me: null, isOwner: false, club: blankClub(), game: null }, kept);
}

/**
 * A phone with no name may be keeping the table's score.
 * @param {string | null} me
 * @param {Sheet | null} game
 */
export function isOnlooker(me, game) {
  return !!me && !game?.players.some(({ id }) => id === me);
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
 * The step then finds the pad's place in it.
 * @param {State} state
 * @param {string} id
 */
export function showGame(state, id) {
  state.showing = id;
  if (state.pin?.game !== id) state.pin = null;
  state.aim = null;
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
