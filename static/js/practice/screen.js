// The practice game's screen: the real one, with a coach in it and without what only a real night needs.
import { h } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";
import { cardFace, cardName } from "../live/view/labels.js";
import { roundTitle } from "../live/view/phrases.js";
import { screenFor } from "../live/view/screen.js";
import { CARDS_LAID, rankOf } from "../rules/cards.js";
import { finalRound } from "../rules/sheet.js";
import { coachSays } from "./coach.js";
import { LEARNER, cardsHeld, lowestOf, without } from "./deal.js";
import { PLAYED_TAPS, sheetOf, tappedIn } from "./game.js";

/**
 * @import { Child, Markup } from "../lib/dom.js"
 * @import { Card } from "../rules/cards.js"
 * @import { Practice, PracticeTap } from "./game.js"
 * @typedef {PracticeTap | { toggle: "big" } | { again: true } | { leave: true }} Meaning
 */

const LEAVE = { leave: true };
const KEPT_TAPS = [...PLAYED_TAPS, "seat", "big"];

/**
 * @param {Practice} practice
 * @param {boolean} big the keys have no corners
 * @returns {ReturnType<typeof screenFor>}
 */
export function practiceScreen(practice, big) {
  const real = screenFor(practice.state, {
    big,
    typing: false,
    reading: () => "",
    odds: () => ({}),
    invitation: () => null,
    isStored: true,
  });
  const { mode } = real;
  const sheet = sheetOf(practice);
  const hasKeys = mode.tag === "entering";
  const [next] = hasKeys ? cardsLed(practice) : [];
  const pointedAt = next && big ? rankOf(next) : next;

  /**
   * @param {Child} part
   * @returns {Child}
   */
  function adapted(part) {
    if (!part || typeof part !== "object") return part;
    const { tag, attributes, children } = part;
    if (hasClass(part, "more"))
      return h("span.more", {}, ...children.filter((each) => hasClass(each, "face")));
    if (hasClass(part, "actions") && mode.tag === "over") return lastActions();
    const isOldHint = hasKeys && hasClass(part, "hint") && sheet.rounds.length > 1;
    // The coach speaks in the place of the tray's prompt and the dealer's instructions.
    if (children.some(isWhose) && !tappedIn(practice).length) return h(tag, {}, children[0]);
    if (attributes.id === "guide" || hasClass(part, "next") || isOldHint) return null;
    if (pointedAt && attributes["data-card"] === pointedAt)
      return h(`${tag}.pointed-at`, attributes, ...children);
    return belongs(part, hasKeys) && { ...part, children: children.map(adapted) };
  }

  const coach = h(
    "div.coach",
    { key: "coach", class: practice.slip && "slip" },
    h("p", { "aria-live": "polite" }, coachSays(practice)),
    hasKeys && heldCards(practice),
  );
  const main = (real.main ?? []).map(adapted);
  const before = main.findIndex((part) => hasClass(part, hasKeys ? "guide" : "caption"));
  main.splice(before + 1, 0, coach);
  const heading = [
    h("b.practice-mark", {}, gettext("Practice")),
    h("h1", {}, roundTitle(sheet, "round" in mode ? mode.round : sheet.rounds.length)),
    h("button.leave", { tap: LEAVE }, gettext("Leave")),
  ];
  return { ...real, heading, main };
}

/**
 * The cards still to tap, which the coach shows in the first hand. Later the learner chooses.
 * @param {Practice} practice
 * @returns {Card[]}
 */
function cardsLed(practice) {
  const [sheet, tapped] = [sheetOf(practice), tappedIn(practice)];
  if (sheet.rounds.length > 1) return [];
  const left = without(cardsHeld(sheet, practice.seed)[LEARNER], tapped);
  return lowestOf(left).slice(0, CARDS_LAID - tapped.length);
}

/** @param {Practice} practice */
function heldCards(practice) {
  const sheet = sheetOf(practice);
  const round = sheet.rounds.length;
  const held = cardsHeld(sheet, practice.seed)[LEARNER];
  const [left, led] = [without(held, tappedIn(practice)), cardsLed(practice)];
  const kept = round === 1 || round === finalRound(sheet) ? 0 : CARDS_LAID;
  const cards = held.map((card, index) => {
    const marks = [
      index >= kept && "drawn",
      led.includes(card) && "led",
      card === led[0] && "pointed-at",
      !left.includes(card) && "tapped",
    ];
    const name = { role: "img", "aria-label": cardName(card) };
    return h(
      "span",
      { ...name, class: marks.filter(Boolean).join(" "), "data-held": card },
      cardFace(card),
    );
  });
  const name = { role: "group", "aria-label": gettext("Your 6 cards") };
  return h("div.held", { ...name, tap: { type: "held" } }, ...cards);
}

function lastActions() {
  return h(
    "div.actions",
    {},
    h("button.primary", { tap: LEAVE }, gettext("I’m ready to play")),
    h("div.row", {}, h("button", { tap: { again: true } }, gettext("Practise again"))),
  );
}

/**
 * Of the controls, only those that play the game. Undo takes back a card, and a laid hand stays.
 * @param {Markup} part
 * @param {boolean} hasKeys
 */
function belongs({ tag, attributes }, hasKeys) {
  const tap = /** @type {{ type?: string, toggle?: string } | undefined} */ (attributes.tap);
  if (!tap) return tag !== "a";
  return tap.type === "undo" ? hasKeys : KEPT_TAPS.includes(tap.type ?? tap.toggle ?? "");
}

/** @param {Child} part */
function isWhose(part) {
  return typeof part === "object" && part?.attributes.id === "whose";
}

/**
 * @param {Child} part
 * @param {string} name
 */
function hasClass(part, name) {
  return typeof part === "object" && String(part?.attributes.class).split(" ").includes(name);
}
