// Which screen the state calls for.
import { guestsAskedAbout } from "../../night/claims.js";
import { nightOf } from "../../night/tonight.js";
import { overlay, questionIn } from "../outbox/overlay.js";
import { isOver, lastOf, sameTurn } from "../../rules/sheet.js";
import { markedIn } from "./refusal.js";

/**
 * @import { Overlay, Question } from "../outbox/overlay.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @import { Marked } from "./refusal.js"
 * @import { Correction, Draft, State, View } from "./state.js"
 *
 * @typedef {(
 *   | { tag: "entering", draft: Draft }
 *   | { tag: "correcting", draft: Correction }
 *   | { tag: "refused", question: Question, marked?: Marked }
 *   | { tag: "result" | "tied", round: number }
 *   | { tag: "waiting" | "cards" | "over" | "podium" | "arrived" | "face" | View }
 * )} Mode a refusal has keys only with a `marked` card. `podium` breaks in on a game not yet won.
 */

// How long before a tap a person may have last looked at the screen.
export const GLANCE_MS = 4000;
// Long enough to find the next card, and short enough that a forgotten tray hides no result.
const PAUSE_MS = 3000;

/**
 * @param {State} state
 * @param {Overlay} laid
 * @returns {Mode}
 */
export function modeOf(state, laid = overlay(state)) {
  const { sheet } = laid;
  const { correction, panel, aim, result } = state;
  const view = viewOf(state);
  if (view) return { tag: state.choosingFace ? "face" : view };
  if (correction?.game === sheet.id) return { tag: "correcting", draft: correction };
  if (panel?.tag === "cards") return { tag: "cards" };
  const question = questionIn(laid);
  const marked = question?.request.id === state.refusal?.live && question && markedIn(question);
  if (marked) return { tag: "refused", question, marked };
  const draft = aim && draftAt(state, sheet, aim);
  // The keys stay under a thumb that is in the middle of a hand.
  if (draft && isBusy(state)) return { tag: "entering", draft };
  // A hand whose round is not open must not keep the table from closing the one before it.
  const isClosingRound =
    question?.problem.tag === "unplayed" && (draft || lastOf(sheet.rounds).tied.length);
  if (question && !isClosingRound) return { tag: "refused", question };
  const rechosen = panel?.tag === "tie" && changeableTie(sheet);
  if (rechosen) return { tag: "tied", round: rechosen };
  const hasJustEnded = !state.sawEnd && state.club.night.ended;
  if (hasJustEnded && sheet.abandoned && !sheet.isPast) return { tag: "podium" };
  if (isOver(sheet)) return { tag: "over" };
  if (lastOf(sheet.rounds).tied.length) return { tag: "tied", round: sheet.rounds.length };
  if (hasJustEnded && sheet.id in state.club.night.counted) return { tag: "podium" };
  if (result) return { tag: "result", round: result };
  return draft ? { tag: "entering", draft } : { tag: "waiting" };
}

/**
 * What is on the screen in the place of a game.
 * @param {State} state
 */
export function viewOf(state) {
  if (state.lost.length && state.view !== "name" && !isBusy(state)) return "lost";
  if (state.view) return state.view;
  if (guestsAskedAbout(state).length) return "guests";
  if (state.showing) return null;
  if (nightOf(state).ended) return "night";
  return state.isOwner ? "lobby" : "arrived";
}

/** @param {Mode} mode */
export function hasKeys(mode) {
  return "draft" in mode || "marked" in mode;
}

/** @param {State} state */
export function isBusy(state) {
  const draft = state.aim && begunAt(state, state.aim);
  return (
    state.panel?.tag === "joker" || (!!draft && Math.abs(state.now - draft.tappedAt) < PAUSE_MS)
  );
}

/**
 * The hand that has been begun in a turn of the game on show.
 * @param {State} state
 * @param {Turn} turn
 */
export function begunAt(state, turn) {
  return state.drafts.find((draft) => draft.game === state.showing && sameTurn(draft, turn));
}

/**
 * The same, or else an empty one with that turn's address.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Turn} turn
 * @returns {Draft}
 */
function draftAt(state, sheet, turn) {
  return begunAt(state, turn) ?? emptyDraft(sheet, turn);
}

/**
 * @param {Sheet} sheet
 * @param {Turn} turn
 * @returns {Draft}
 */
export function emptyDraft(sheet, { round, seat }) {
  const player = sheet.players[seat - 1]?.id;
  return {
    game: sheet.id,
    round,
    seat,
    player,
    was: null,
    seen: sheet.version,
    cards: [],
    text: "",
    tappedAt: 0,
  };
}

/**
 * The round whose tie the table has settled, until a later hand is entered; else 0.
 * @param {Sheet} sheet
 */
export function changeableTie({ rounds }) {
  const played = rounds.filter(({ hands }) => Object.keys(hands).length);
  return lastOf(played)?.reason === "table" ? played.length : 0;
}
