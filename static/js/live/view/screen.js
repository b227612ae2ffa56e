// The phone's whole screen for a state. It only draws: every button carries the tap that it means.
import { h } from "../../lib/dom.js";
import { gettext, ngettext, pgettext } from "../../lib/gettext.js";
import { overlay, unsentGames } from "../outbox/overlay.js";
import { handAt, isOver, lastOf, leftIn } from "../../rules/sheet.js";
import { usualSeat } from "../state/next_seat.js";
import { begunAt, isBusy, modeOf } from "../state/modes.js";
import { heading, seats, shark } from "./board.js";
import { cardsText } from "./labels.js";
import { leadInFinal } from "./finalists.js";
import { noticeText } from "./notices.js";
import { jokerCalls, keys, tray, trayWarning, typedField } from "./pad.js";
import { hasGoneHome, seatPanel } from "./people.js";
import { announcement, challenge, instruction } from "./phrases.js";
import { questionPanel } from "./questions.js";
import { afterGame, allCards, gameResult, roundResult, tieBreak } from "./results.js";
import { waitingScreen } from "./waiting.js";

/**
 * @import { Child } from "../../lib/dom.js"
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Mode } from "../state/modes.js"
 * @import { State } from "../state/state.js"
 * @import { InTray } from "./pad.js"
 *
 * @typedef {object} Surroundings what the page knows besides the state
 * @property {boolean} big
 * @property {boolean} typing
 * @property {(text: string) => string} reading
 * @property {(sheet: Sheet) => Record<number, string>} odds
 * @property {string} seating
 * @property {string} seats
 * @property {string} unsent
 * @property {string} club
 * @property {string} token for a form
 * @property {boolean} isStored what is unsent would outlast the page
 * @property {ReturnType<typeof import("../../night/game_screen.js").nightOnPhone>} night
 *
 * @typedef {{ top?: Child, guide?: string, below: Child[], title?: Child[], where?: string }} Parts
 */

/**
 * @param {State} state
 * @param {Surroundings} around
 */
export function screenFor(state, around) {
  const laid = overlay(state);
  const { sheet } = laid;
  const mode = modeOf(state, laid);
  const held = [...new Set([...unsentGames(state), sheet.id])].map((id) =>
    id === sheet.id ? sheet : overlay(state, id).sheet,
  );
  const night = around.night(held, sheet);
  const parts = partsFor(state, night.sheet, mode, around);
  const usual = {
    mode: mode.tag,
    isBusy: isBusy(state),
    parts,
    afterGame: () => afterGame(state, sheet, around),
  };
  const { top, guide = "", below, title, where } = night.parts(usual);
  const isAtRisk = !around.isStored && (!state.linked || state.outbox.length > 0);
  const status = statusLine(state, sheet, isAtRisk);
  const hand = handInTray(mode);
  const round = "round" in mode ? mode.round : undefined;
  const isCalledBack = !!state.following && mode.tag === "refused";
  return {
    mode,
    heading: isCalledBack
      ? [h("h1", {}, gettext("An earlier game"))]
      : (title ?? heading(sheet, round, where)),
    main: [
      top,
      h(
        "div.guide",
        {},
        h("div", {}, status, h("p", { id: "guide" }, !state.notice && !isAtRisk && guide)),
      ),
      ...below,
    ],
    typed: hand ? ("text" in hand && hand.text) || hand.cards.join(" ") : "",
  };
}

/**
 * It keeps its place on every screen, or a screen reader would not notice its changes.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {boolean} isAtRisk closing the page would lose what is unsent
 */
function statusLine(state, sheet, isAtRisk) {
  let trouble = state.linked ? "" : gettext("No connection");
  if (state.outbox.length) trouble = gettext("Not saved yet");
  const unsent = unsentGames(state).length;
  const hoard =
    unsent > (state.linked ? 1 : 0) &&
    ngettext("%(num)s game is only on this phone", "%(num)s games are only on this phone", unsent);
  const warning = isAtRisk && gettext("Keep this page open: this phone cannot store the cards.");
  return h(
    "p",
    { role: "status" },
    h("span", { id: "said" }, announcement(sheet)),
    " ",
    h("span", { id: "trouble" }, trouble),
    " ",
    h("span", { id: "hoard" }, !warning && hoard),
    " ",
    h("span", { id: "keep-open" }, warning),
    " ",
    h("span", { id: "told" }, state.notice && noticeText(sheet, state.notice)),
  );
}

/**
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Mode} mode
 * @param {Surroundings} around
 * @returns {Parts}
 */
function partsFor(state, sheet, mode, around) {
  if (state.panel?.tag === "seat" && (mode.tag !== "refused" || mode.marked)) {
    return {
      top: seatsOnPhone(state, sheet, null, around),
      below: [seatPanel(sheet, state.panel.seat, state.club, around)],
    };
  }
  switch (mode.tag) {
    case "result":
      return {
        top: shark(sheet, mode.round),
        below: roundResult(
          sheet,
          mode.round,
          !usualSeat(state, sheet),
          leadInFinal(sheet, mode.round),
        ),
      };
    case "tied":
      return { below: tieBreak(sheet, mode.round) };
    case "over":
      return {
        top: shark(sheet, sheet.rounds.length),
        below: gameResult(state, sheet, around),
      };
    case "cards":
      return { below: allCards(sheet) };
    case "waiting":
      return {
        top: seatsOnPhone(state, sheet, null, around),
        below: waitingScreen(state, sheet),
      };
    default:
      return padParts(state, sheet, mode, around);
  }
}

/**
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Mode} mode
 * @param {Surroundings} around
 * @returns {Parts}
 */
function padParts(state, sheet, mode, around) {
  const hand = handInTray(mode);
  const top = seatsOnPhone(state, sheet, hand, around);
  /** @type {Child} */
  let above = mode.tag === "refused" && questionPanel(state, mode.question, around.unsent);
  const wrong = (mode.tag === "refused" && mode.marked?.suspects) || [];
  if (!hand) return { top, below: [above] };
  if (mode.tag === "correcting") above = correctionButtons(sheet, hand);

  let pad = keys(sheet, hand, around.big);
  if (around.typing) pad = typedField(around.reading("text" in hand ? hand.text : ""));
  if (state.panel?.tag === "joker") pad = jokerCalls(sheet);
  const guide =
    mode.tag === "refused" ? "" : trayWarning(sheet, hand) || advice(state, sheet, hand);
  return { top, guide, below: [above, tray(sheet, hand, wrong), pad] };
}

/**
 * @param {Mode} mode
 * @returns {InTray | InTray & { text: string } | null}
 */
function handInTray(mode) {
  if ("draft" in mode) return mode.draft;
  return (mode.tag === "refused" && mode.marked?.hand) || null;
}

/**
 * @param {State} state
 * @param {Sheet} sheet
 * @param {InTray | null} hand
 * @param {Surroundings} around
 */
function seatsOnPhone(state, sheet, hand, around) {
  const round = sheet.rounds.length;
  const notes = { ...around.odds(sheet) };
  for (const seat of lastOf(sheet.rounds).seats) {
    const begun = begunAt(state, { round, seat });
    if (seat === hand?.seat && round === hand.round) notes[seat] ??= gettext("entering");
    else if (begun) notes[seat] = `${cardsText(begun.cards)} …`;
  }
  for (const seat of sheet.rounds[0].seats) {
    if (hasGoneHome(sheet, seat, state.club)) notes[seat] = gettext("went home");
  }
  return seats(sheet, notes, (turn) => ({
    "aria-pressed": String(turn.seat === hand?.seat),
    tap: leftIn(sheet, turn.seat)
      ? { type: "seat-panel", seat: turn.seat }
      : { type: "seat", turn },
  }));
}

/**
 * @param {State} state
 * @param {Sheet} sheet
 * @param {InTray} hand
 */
function advice(state, sheet, hand) {
  if (state.correction?.joins && !hand.was) return "";
  if (state.correction?.joins) return gettext("Both hands are saved together");
  if (hand.was) return gettext("Tap the wrong card below, or all 3 again");
  return isOver(sheet) ? "" : challenge(sheet) || instruction(sheet);
}

/**
 * @param {Sheet} sheet
 * @param {InTray} hand
 */
function correctionButtons(sheet, hand) {
  const takeBack =
    handAt(sheet, hand) &&
    h("button", { tap: { type: "take-back" } }, gettext("Take the hand back"));
  return h(
    "div.answers",
    {},
    takeBack,
    h("button", { tap: { type: "cancel" } }, pgettext("a correction", "Cancel")),
  );
}
