// The phone's whole screen for a state. It only draws: every button carries the tap that it means.
import { h } from "../../lib/dom.js";
import { gettext, ngettext, pgettext } from "../../lib/words.js";
import { withWins } from "../night/wins.js";
import { overlay, unsentGames } from "../outbox/overlay.js";
import { handAt, isOver, lastOf, leftIn, waitingFor } from "../rules/sheet.js";
import { refusedHand } from "../state/entering.js";
import { begunAt, isBusy, modeOf } from "../state/modes.js";
import { heading, seats, shark } from "./board.js";
import { cardsText, colourOf, nameAt } from "./faces.js";
import { noticeText } from "./notices.js";
import { jokerCalls, keys, tray, trayWarning, typedField } from "./pad.js";
import { seatPanel, standing } from "./people.js";
import { announcement, challenge, instruction, namesAt } from "./phrases.js";
import { questionPanel } from "./questions.js";
import {
  actions,
  afterGame,
  allCards,
  gameResult,
  playAgainButton,
  roundResult,
  tieBreak,
} from "./results.js";

/**
 * @import { Child } from "../../lib/dom.js"
 * @import { Sheet } from "../rules/sheet.js"
 * @import { Mode } from "../state/modes.js"
 * @import { State } from "../state/state.js"
 * @import { InTray } from "./pad.js"
 *
 * @typedef {object} Extras what the page knows besides the state
 * @property {boolean} big
 * @property {boolean} typing
 * @property {(text: string) => string} reading
 * @property {(sheet: Sheet) => Record<number, string>} odds
 * @property {(sheet: Sheet, round: number) => string} [lead] once it has loaded
 * @property {string} seating
 * @property {string} seats
 * @property {string} unsent
 * @property {ReturnType<typeof import("../night/on_phone.js").nightOnPhone>} [night] once it has loaded
 *
 * @typedef {{ top?: Child, guide?: string, below: Child[], title?: Child[], where?: string }} Parts
 */

/**
 * @param {State} state
 * @param {Extras} extras
 */
export function screenFor(state, extras) {
  const laid = overlay(state);
  const { sheet } = laid;
  const mode = modeOf(state, laid);
  const held = [...new Set([...unsentGames(state), sheet.id])].map((id) =>
    id === sheet.id ? sheet : overlay(state, id).sheet,
  );
  const night = extras.night?.(held, sheet);
  const parts = partsFor(
    state,
    night?.sheet ?? withKnownWins(sheet, state.club.night),
    mode,
    extras,
  );
  const usual = {
    mode: mode.tag,
    isBusy: isBusy(state),
    parts,
    afterGame: () => afterGame(sheet, state.club, extras.seating),
  };
  const { top, guide = "", below, title, where } = night?.parts(usual) ?? parts;
  const notice = state.notice && noticeText(sheet, state.notice);
  let trouble = state.linked ? "" : gettext("No connection");
  if (state.outbox.length) trouble = gettext("Not saved yet");
  const unsent = unsentGames(state).length;
  const isHoarding = unsent > (state.linked ? 1 : 0);
  const hoard =
    isHoarding &&
    ngettext("%(num)s game is only on this phone", "%(num)s games are only on this phone", unsent);
  // It keeps its place on every screen, or a screen reader would not notice its changes.
  const status = h(
    "p",
    { role: "status" },
    h("span", { id: "said" }, announcement(sheet)),
    " ",
    h("span", { id: "trouble" }, trouble),
    " ",
    h("span", { id: "hoard" }, hoard),
    " ",
    h("span", { id: "told" }, notice),
  );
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
      h("div.guide", {}, h("div", {}, status, h("p", { id: "guide" }, !notice && guide))),
      ...below,
    ],
    typed: hand ? ("text" in hand && hand.text) || hand.cards.join(" ") : "",
  };
}

/**
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Mode} mode
 * @param {Extras} extras
 * @returns {Parts}
 */
function partsFor(state, sheet, mode, extras) {
  if (state.panel?.tag === "seat" && mode.tag !== "refused") {
    return {
      top: seatsOnPhone(state, sheet, null, extras),
      below: [seatPanel(sheet, state.panel.seat, extras.seats)],
    };
  }
  switch (mode.tag) {
    case "result":
      return {
        top: shark(sheet, mode.round),
        below: roundResult(sheet, mode.round, extras.lead?.(sheet, mode.round)),
      };
    case "tied":
      return { below: tieBreak(sheet, mode.round) };
    case "over":
      return {
        top: shark(sheet, sheet.rounds.length),
        below: gameResult(sheet, state.club, extras.seating),
      };
    case "cards":
      return { below: allCards(sheet) };
    case "waiting":
      return {
        top: seatsOnPhone(state, sheet, null, extras),
        guide: challenge(sheet),
        below: waiting(state, sheet),
      };
    default:
      return padParts(state, sheet, mode, extras);
  }
}

/**
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Mode} mode
 * @param {Extras} extras
 * @returns {Parts}
 */
function padParts(state, sheet, mode, extras) {
  const hand = handInTray(mode);
  const top = seatsOnPhone(state, sheet, hand, extras);
  /** @type {Child} */
  let above = null;
  let wrong;
  if (mode.tag === "refused") {
    const { problem } = mode.question;
    above = questionPanel(state, mode.question, extras.unsent);
    wrong = problem.tag === "impossible" ? problem.clash.laid.card : undefined;
  }
  if (!hand) return { top, below: [above, actions(null)] };
  if (mode.tag === "correcting") above = correctionButtons(sheet, hand);

  let pad = keys(sheet, hand, extras.big);
  if (extras.typing) pad = typedField(extras.reading("text" in hand ? hand.text : ""));
  if (state.panel?.tag === "joker") pad = jokerCalls(sheet);
  const guide =
    mode.tag === "refused" ? "" : trayWarning(sheet, hand) || advice(state, sheet, hand);
  return { top, guide, below: [above, tray(sheet, hand, wrong), pad] };
}

/**
 * The wins as the server counts them, until the night's own script has come.
 * @param {Sheet} sheet
 * @param {State["club"]["night"]} night
 */
function withKnownWins(sheet, night) {
  return sheet.id in night.counted ? withWins(sheet, night) : sheet;
}

/**
 * @param {Mode} mode
 * @returns {InTray | InTray & { text: string } | null}
 */
function handInTray(mode) {
  if ("draft" in mode) return mode.draft;
  const hand = mode.tag === "refused" && refusedHand(mode.question);
  return hand ? { ...hand, cards: hand.cards ?? [] } : null;
}

/**
 * @param {State} state
 * @param {Sheet} sheet
 * @param {InTray | null} hand
 * @param {Extras} extras
 */
function seatsOnPhone(state, sheet, hand, extras) {
  const round = sheet.rounds.length;
  const notes = { ...extras.odds(sheet) };
  for (const seat of lastOf(sheet.rounds).seats) {
    const begun = begunAt(state, { round, seat });
    if (seat === hand?.seat && round === hand.round) notes[seat] ??= gettext("entering");
    else if (begun) notes[seat] = `${cardsText(begun.cards)} …`;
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
  if (hand.was) return gettext("Tap a wrong card to take it out");
  if (hand.round > sheet.rounds.length) {
    return `${waitingText(sheet)} ${challenge(sheet) || gettext("Tap a seat to enter its cards.")}`;
  }
  return isOver(sheet) ? "" : standing(state, sheet) || challenge(sheet) || instruction(sheet);
}

/** @param {Sheet} sheet */
function waitingText(sheet) {
  const missing = waitingFor(lastOf(sheet.rounds));
  return missing.length
    ? gettext("Waiting for %(names)s.", { names: namesAt(sheet, missing) })
    : "";
}

/**
 * For a phone with no hand of its own left to enter.
 * @param {State} state
 * @param {Sheet} sheet
 */
function waiting(state, sheet) {
  const round = sheet.rounds.length;
  const missing = waitingFor(lastOf(sheet.rounds)).map((seat) => {
    const label = gettext("Enter %(name)s’s cards", { name: nameAt(sheet, seat) });
    return h(
      "button.own",
      { class: colourOf(sheet, seat), tap: { type: "seat", turn: { round, seat } } },
      h("span", {}, label),
    );
  });
  // Out of reach, this phone cannot see the game end.
  const onward = state.linked ? null : playAgainButton(sheet, state.club);
  return [h("h2.next", {}, waitingText(sheet)), h("div.row", {}, ...missing), actions(onward)];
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
