// All that the live screen knows. It is plain data: `step` changes a copy of it.
import { isAside } from "../outbox/request.js";
import { copyOf } from "../../rules/sheet.js";
import { blankClub } from "./club.js";
import { haveParted, noteLoss, remember } from "./seen.js";

/**
 * @import { Lobby } from "../../lobby/list.js"
 * @import { ClaimQuestion } from "../../night/claims.js"
 * @import { Card } from "../../rules/cards.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @import { Errand } from "../outbox/errands.js"
 * @import { Addressed, Move, Request } from "../outbox/request.js"
 * @import { Call } from "../outbox/sending.js"
 * @import { Clocks } from "./clocks.js"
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
 *   | ({ tag: "clocks" } & Clocks)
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
 * @property {number} gapTold how far the server's clock was ahead when this person was told so
 * @property {Record<string, Sheet>} seen the latest games, as the server last sent each
 * @property {Sheet[]} lost copies that the server has gone back on, until a person has answered
 *
 * @typedef {object} Snapshot what a screen starts from: see web/sync/live.py
 * @property {string | null} me this phone's player
 * @property {boolean} isOwner
 * @property {Club} club
 * @property {Sheet | null} game
 * @property {number} [heardAt] when the server told of it, unless that was just now
 * @property {string} [time] the server's, as it drew the page
 * @property {Clocks | null} [clocks]
 *
 * @typedef {"name" | "guests" | "lobby" | "invite" | "night" | "home" | "tv" | "lost"} View
 *
 * @typedef {object} Passing
 * @property {string | null} me
 * @property {boolean} isOwner
 * @property {Club} club
 * @property {number} heardAt
 * @property {Clocks | null} clocks
 * @property {boolean} hasFreshTime the clocks have yet to be compared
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
 * @property {string | null} choosingFace the player whose face is being picked
 * @property {(Notice & { at: number }) | null} notice
 * @property {import("./double_tap.js").Spot | null} lastTap one that a bounce must not repeat
 * @property {boolean} linked
 * @property {Call | null} sending
 * @property {number} failedAt
 * @property {number} now the time of the event
 * @property {number} startedAt when the page opened, counted back from now. It changes only with a
 *   reload, a sleep or a setting of the clock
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
    gapTold: 0,
    seen: {},
    lost: [],
  };
}

/**
 * The state of a page that has just opened. The first step makes it ready to draw.
 * @param {Snapshot} snapshot
 * @param {Kept} kept
 * @param {string} [asked] the game that its address names
 */
export function openScreen(snapshot, kept = nothingKept(), asked) {
  const { me, isOwner, club, game, heardAt = 0, clocks = null } = snapshot;
  /** @type {State} */
  const state = {
    ...kept,
    me,
    isOwner,
    club,
    heardAt,
    clocks,
    hasFreshTime: false,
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
    choosingFace: null,
    notice: null,
    lastTap: null,
    linked: true,
    sending: null,
    failedAt: 0,
    now: 0,
    startedAt: 0,
    freshId: "",
  };
  // A game that the phone dealt goes by another id once it has been sent.
  if (game?.version) holdGame(state, game);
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
 * as after a restore: one that is older than the version `known` before the server was asked, or
 * that has another history.
 * @param {State} state
 * @param {Sheet} game
 * @param {number} known
 */
export function acceptGame(state, game, known = 0) {
  const last = state.seen[game.id] ?? state.games[game.id];
  const hasGoneBack =
    !!last && (game.version < Math.min(known, last.version) || haveParted(last, game));
  if (hasGoneBack) noteLoss(state, last);
  else if (game.version < last?.version) return holdGame(state, copyOf(last));
  setGame(state, game);
  remember(state, game);
  // Another phone has brought it back.
  for (const request of state.outbox) {
    const isMissing = request.doubt?.tag === "refused" && request.doubt.gone;
    if (request.game === game.id && isMissing && !isAside(request)) delete request.doubt;
  }
}

/**
 * For a copy that may be old, and so tells nothing of what the server has now.
 * @param {State} state
 * @param {Sheet} game
 */
export function holdGame(state, game) {
  const held = state.games[game.id];
  // A lost game has its id while it is being sent again.
  if (!held || (held.version && game.version >= held.version)) setGame(state, game);
}

/**
 * @param {State} state
 * @param {Sheet} game
 */
function setGame(state, game) {
  const held = state.games[game.id];
  for (const [turn, version] of Object.entries(game.changed)) {
    if (game.id === state.showing && version > held?.version) state.arrivals[turn] = state.now;
  }
  state.games[game.id] = game;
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
  state.choosingFace = null;
}

/**
 * @param {State} state
 * @param {Notice} notice
 */
export function notify(state, notice) {
  state.notice = { ...notice, at: state.now };
}
