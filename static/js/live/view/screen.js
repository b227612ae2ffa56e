// The phone's whole screen for a state. It only draws: every button carries the tap that it means.
import { appAddress } from "../../lib/addresses.js";
import { h } from "../../lib/dom.js";
import { gettext, ngettext, pgettext } from "../../lib/gettext.js";
import { arrivedScreen } from "../../lobby/arrived.js";
import { facePicker } from "../../lobby/face_picker.js";
import { lobbyScreen } from "../../lobby/screen.js";
import { claimScreen } from "../../night/claim_screen.js";
import { eveningOf } from "../../night/evening.js";
import { backButton, nightScreen } from "../../night/screens.js";
import { nightOf } from "../../night/tonight.js";
import { withWins } from "../../night/wins.js";
import { overlay, unsentGames } from "../outbox/overlay.js";
import { gamesAside } from "../outbox/request.js";
import { handAt, isOver, lastOf } from "../../rules/sheet.js";
import { hasPlayedOn } from "../state/answers.js";
import { begunAt, modeOf, viewOf } from "../state/modes.js";
import { entersFor } from "../state/next_seat.js";
import { heading, seatTap, seats } from "./board.js";
import { cardsText } from "./labels.js";
import { bigView, onlyWatches } from "./laptop.js";
import { lostScreen } from "./lost.js";
import { noticeText } from "./notices.js";
import { outcomeParts } from "./outcome.js";
import { jokerCalls, keys, tray, trayWarning, typedField } from "./pad.js";
import { hasGoneHome, seatPanel } from "./people.js";
import { announcement, challenge, instruction } from "./phrases.js";
import { questionPanel } from "./questions.js";
import { waitingScreen } from "./waiting.js";

/**
 * @import { Child } from "../../lib/dom.js"
 * @import { Night } from "../../night/score.js"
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
 * @property {() => Child} invitation
 * @property {boolean} [hasWorker] the page would come back from a reload with no server
 * @property {boolean} [isWide] a laptop, or a tablet on its side
 * @property {boolean} isStored what is unsent would outlast the page
 *
 * @typedef {{ top?: Child, said?: string, guide?: string, below: Child[], title?: Child[], colour?: string }} Parts
 *   `colour` is the class of the player whom the status is about, and `said` replaces its result.
 */

/**
 * `main` is null while the server's own form has that place.
 * @param {State} state
 * @param {Surroundings} around
 */
export function screenFor(state, around) {
  const laid = overlay(state);
  const calledFor = modeOf(state, laid);
  // Without the hand in question, the rounds after it would show a standing that never was.
  const isInDoubt = calledFor.tag === "refused" && hasPlayedOn(state, calledFor.question);
  const sheet = isInDoubt ? calledFor.question.before : laid.sheet;
  const isBigView = !!around.isWide && onlyWatches(state, sheet, calledFor);
  /** @type {Mode} */
  const mode = isBigView ? { tag: "waiting" } : calledFor;
  const night = nightOf(state);
  const isCovered = !!viewOf(state);
  const parts = isCovered
    ? viewParts(state, night, around)
    : gameParts(state, sheet, mode, night, around, isBigView);
  const { top, guide = "", below, title = [] } = parts;
  const isAtRisk = !around.isStored && (!state.linked || state.outbox.length > 0);
  const said = isCovered ? "" : (parts.said ?? announcement(sheet));
  const status = statusLine(state, sheet, said, isAtRisk);
  const hand = handInTray(mode);
  const advice = h("p", { id: "guide" }, !state.notice && !isAtRisk && guide);
  return {
    mode,
    layout: isBigView ? "big-view" : "table",
    heading: title,
    main:
      mode.tag === "name"
        ? null
        : [top, h("div.guide", { class: parts.colour }, h("div", {}, status, advice)), ...below],
    typed: hand ? ("text" in hand && hand.text) || hand.cards.join(" ") : "",
  };
}

/**
 * @param {State} state
 * @param {Night} night
 * @param {Surroundings} around
 * @returns {Parts}
 */
function viewParts(state, night, around) {
  /** @param {string} text */
  const titled = (text) => [h("h1", {}, text)];
  const back = backButton();
  switch (viewOf(state)) {
    case "lobby":
      return facePicker(state) ?? lobbyScreen(state, night, around.invitation());
    case "arrived":
      return facePicker(state) ?? arrivedScreen(state);
    case "lost":
      return lostScreen(state);
    case "guests":
      return claimScreen(state);
    case "night":
      return nightScreen(night, eveningOf(state).tables, !!state.view);
    case "invite":
      return {
        title: titled(gettext("Invite a phone or TV")),
        below: [h("div.scrolling.large", {}, around.invitation()), h("div.actions", {}, back)],
      };
    case "home":
      return { title: titled(gettext("The Shark Attack")), below: homeWithoutServer(state) };
    default:
      return { title: titled(gettext("Who are you?")), below: [] };
  }
}

/** @param {State} state */
function homeWithoutServer(state) {
  const isRunning = !isOver(overlay(state).sheet);
  const why = gettext("No connection. This phone keeps the score, and sends the games later.");
  const start = { class: !isRunning && "primary", tap: { type: "open", place: { view: "lobby" } } };
  return [
    h(
      "div.scrolling.notice",
      {},
      h("div.sea", { "aria-hidden": "true" }),
      h("p", {}, !state.linked && why),
    ),
    h(
      "div.actions",
      {},
      state.showing &&
        h(
          "button",
          { class: isRunning && "primary", tap: { type: "close" } },
          gettext("Back to the game"),
        ),
      h("button", start, gettext("Start a game")),
      h("a.button", { href: appAddress("rules") }, gettext("How to play")),
    ),
  ];
}

/**
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Mode} mode
 * @param {Night} night
 * @param {Surroundings} around
 * @param {boolean} isBigView
 * @returns {Parts}
 */
function gameParts(state, sheet, mode, night, around, isBigView) {
  const shown = sheet.id in night.counted ? withWins(sheet, night) : sheet;
  const parts = isBigView
    ? bigView(state, shown, around)
    : (outcomeParts(state, sheet, mode, night) ?? partsFor(state, shown, mode, around));
  if (parts.title) return parts;
  const evening = eveningOf(state);
  if (state.following && mode.tag === "refused")
    return { ...parts, title: [h("h1", {}, gettext("An earlier game"))] };
  const table = evening.tables.length > 1 && evening.tables.find(({ game }) => game === sheet.id);
  const where = table ? gettext("Table %(number)s", { number: table.number }) : "";
  return { ...parts, title: heading(sheet, "round" in mode ? mode.round : undefined, where) };
}

/**
 * It keeps its place on every screen, or a screen reader would not notice its changes.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {string} said the latest result
 * @param {boolean} isAtRisk closing the page would lose what is unsent
 */
function statusLine(state, sheet, said, isAtRisk) {
  let trouble = state.linked ? "" : gettext("No connection");
  const aside = gamesAside(state);
  const unsent = unsentGames(state).length;
  if (unsent > aside.length || state.errands.length) trouble = gettext("Not saved yet");
  const hoard =
    (unsent > (state.linked ? 1 : 0) || aside.length > 0) &&
    ngettext("%(num)s game is only on this phone", "%(num)s games are only on this phone", unsent);
  const warning = isAtRisk && gettext("Keep this page open: this phone cannot store the cards.");
  return h(
    "p",
    { role: "status" },
    h("span", { id: "said" }, said),
    " ",
    h("span", { id: "trouble" }, trouble),
    " ",
    h(
      "span",
      { id: "hoard" },
      !warning && hoard && (aside.length ? h("a", { href: appAddress("unsent") }, hoard) : hoard),
    ),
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
      below: [seatPanel(state, sheet, state.panel.seat)],
    };
  }
  switch (mode.tag) {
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
  let above = mode.tag === "refused" && questionPanel(state, mode.question);
  const wrong = (mode.tag === "refused" && mode.marked?.suspects) || [];
  if (!hand) return { top, below: [above] };
  if (mode.tag === "correcting") above = correctionButtons(sheet, hand);
  if (mode.tag === "entering" && !entersFor(state, sheet, hand.seat) && !state.panel)
    above = h("div.answers", {}, h("button", { tap: { type: "cancel" } }, gettext("Cancel")));

  const isAnothers = !!state.me && sheet.players[hand.seat - 1].id !== state.me;
  let pad = keys(sheet, hand, around.big, padHint(state, around));
  if (around.typing) pad = typedField(around.reading("text" in hand ? hand.text : ""));
  if (state.panel?.tag === "joker") pad = jokerCalls();
  const guide =
    mode.tag === "refused" ? "" : trayWarning(sheet, hand) || advice(state, sheet, hand);
  return { top, guide, below: [above, tray(sheet, hand, wrong, isAnothers), pad] };
}

/**
 * @param {State} state
 * @param {Surroundings} around
 */
function padHint(state, around) {
  if (!state.linked) {
    const warning = !around.hasWorker && h("strong", {}, gettext("Do not reload the page."));
    return h("span", {}, gettext("Play goes on here."), " ", warning);
  }
  const isFirstHand = !state.actions.some(({ inverse }) => inverse?.hands.length);
  return isFirstHand && !around.big && gettext("Tap a corner for the suit, or just the number.");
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
  const odds = around.odds(sheet);
  /** @type {Record<number, string>} */
  const notes = {};
  for (const seat of lastOf(sheet.rounds).seats) {
    if (odds[seat]) notes[seat] = gettext("%(chance)s to win", { chance: odds[seat] });
    const begun = begunAt(state, { round, seat });
    if (seat === hand?.seat && round === hand.round) notes[seat] ??= gettext("entering");
    else if (begun) notes[seat] = `${cardsText(begun.cards)} …`;
  }
  for (const seat of sheet.rounds[0].seats) {
    if (hasGoneHome(state, sheet, seat)) notes[seat] = gettext("went home");
  }
  return seats(sheet, notes, (turn) => ({
    "aria-pressed": String(turn.seat === hand?.seat),
    tap: seatTap(sheet, turn),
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
  if (hand.was) return gettext("Tap the wrong card beside the name, or enter all 3 again");
  if (isOver(sheet)) return "";
  // For a seat with its own phone, `Cancel` has the room of the dealing.
  return challenge(sheet) || (entersFor(state, sheet, hand.seat) ? instruction(sheet) : "");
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
