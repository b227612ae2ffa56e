// The practice game's screen: the real one, with a coach in it and without what only a real night needs.
import { h } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";
import { cardFace, cardName } from "../live/view/labels.js";
import { roundTitle } from "../live/view/phrases.js";
import { screenFor } from "../live/view/screen.js";
import { CARDS_LAID } from "../rules/cards.js";
import { finalRound } from "../rules/sheet.js";
import { coachSays } from "./coach.js";
import { LEARNER, cardsHeld, lowestOf, without } from "./deal.js";
import { PLAYED_TAPS, sheetOf, tappedIn } from "./game.js";

/**
 * @import { Child, Markup } from "../lib/dom.js"
 * @import { Practice, PracticeTap } from "./game.js"
 * @typedef {PracticeTap | { toggle: "big" } | { again: true } | { leave: true }} Meaning
 */

const LEAVE = { leave: true };
const KEPT_TAPS = [...PLAYED_TAPS, "seat", "hand", "big"];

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
  const held = hasKeys ? cardsHeld(sheet, practice.seed)[LEARNER] : [];
  const left = without(held, tappedIn(practice));
  const toTap = lowestOf(left).slice(0, CARDS_LAID - tappedIn(practice).length);
  // The first hand is led by the hand, one key at a time. From then on the learner chooses.
  const led = sheet.rounds.length === 1 ? toTap : [];
  const pointedAt = big ? led[0]?.slice(0, -1) : led[0];

  /**
   * @param {Child} part
   * @returns {Child}
   */
  function adapted(part) {
    if (!part || typeof part !== "object") return part;
    if (!belongs(part, hasKeys)) return null;
    if (hasClass(part, "actions") && mode.tag === "over") return lastActions();
    if (part.attributes.id === "guide") return null;
    if (pointedAt && part.attributes["data-card"] === pointedAt)
      return h(`${part.tag}.pointed-at`, part.attributes, ...part.children);
    return { ...part, children: part.children.map(adapted) };
  }

  const coach = h(
    "div.coach",
    { key: "coach", class: practice.slip && "slip" },
    h("p", { "aria-live": "polite" }, coachSays(practice)),
    hasKeys && heldCards(practice, held, left, led),
  );
  const main = (real.main ?? []).map(adapted);
  const isAfter = (/** @type {Child} */ part) => hasClass(part, hasKeys ? "guide" : "result-side");
  main.splice(main.findIndex(isAfter) + Number(hasKeys), 0, coach);
  const heading = [
    h("b.practice-mark", {}, gettext("Practice")),
    h("h1", {}, roundTitle(sheet, "round" in mode ? mode.round : sheet.rounds.length)),
    h("button.leave", { tap: LEAVE }, gettext("Leave")),
  ];
  return { ...real, heading, main };
}

/**
 * @param {Practice} practice
 * @param {string[]} held
 * @param {string[]} left those not yet in the tray
 * @param {string[]} led those that the coach holds out
 */
function heldCards(practice, held, left, led) {
  const sheet = sheetOf(practice);
  const round = sheet.rounds.length;
  const kept = round === 1 || round === finalRound(sheet) ? 0 : CARDS_LAID;
  const cards = held.map((card, index) => {
    const marks = { drawn: index >= kept, led: led.includes(card), tapped: !left.includes(card) };
    const names = Object.entries(marks).flatMap(([name, isOn]) => (isOn ? name : []));
    return h(
      "li",
      { key: `${round} ${card}`, class: names.join(" "), "data-held": card },
      h("span", { role: "img", "aria-label": cardName(card) }, cardFace(card)),
    );
  });
  return h("ul.held", { "aria-label": gettext("Your 6 cards"), tap: { type: "held" } }, ...cards);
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

/**
 * @param {Child} part
 * @param {string} name
 */
function hasClass(part, name) {
  return typeof part === "object" && String(part?.attributes.class).split(" ").includes(name);
}
