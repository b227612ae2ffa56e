// The screen with no keys: this player's hand, if it is in, and the hands that the round waits for.
import { h } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/gettext.js";
import { sumOf } from "../../rules/cards.js";
import { handAt, lastOf, staying, waitingFor } from "../../rules/sheet.js";
import { ownSeat } from "../state/next_seat.js";
import { cardFace, colourOf, handFaces, nameAt, nameTag } from "./labels.js";
import { standing } from "./people.js";
import { challenge, namesAt } from "./phrases.js";
import { actions } from "./results.js";

/**
 * @import { Card } from "../../rules/cards.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @import { State } from "../state/state.js"
 */

// The most turns that fit under each other on the smallest phone.
const ONE_COLUMN = 4;

/**
 * @param {State} state
 * @param {Sheet} sheet
 */
export function waitingScreen(state, sheet) {
  const round = sheet.rounds.length;
  const own = { round, seat: ownSeat(state, sheet) };
  const cards = handAt(sheet, own);
  const others = staying(lastOf(sheet.rounds)).filter((seat) => !cards || seat !== own.seat);
  const missing = namesAt(sheet, waitingFor(lastOf(sheet.rounds)));
  const carryOn = gettext(
    "The server is out of reach. Any one phone can carry on by entering the others’ cards, and the rest catch up later.",
  );
  const hasActed = state.actions.some(({ game }) => game === sheet.id);
  const change =
    cards && h("button", { tap: { type: "hand", turn: own } }, gettext("Change my cards"));
  return [
    h(
      "div.waiting",
      { class: [cards && "with-hand", !state.linked && "offline"].filter(Boolean).join(" ") },
      cards && laidHand(cards),
      !cards && standing(state, sheet) && h("h2", {}, standing(state, sheet)),
      h("p", {}, gettext("Waiting for %(names)s.", { names: missing }), " ", challenge(sheet)),
    ),
    !state.linked && h("p.carry-on", {}, carryOn),
    h(
      "div.turns",
      { class: others.length > ONE_COLUMN ? "many" : !cards && "large" },
      ...others.map((seat) => turnRow(sheet, { round, seat }, seat === own.seat)),
    ),
    (cards || hasActed) && actions(null, change),
  ];
}

/** @param {Card[]} cards */
function laidHand(cards) {
  const points = ngettext("%(num)s point", "%(num)s points", sumOf(cards));
  return h(
    "section.mine",
    { "aria-label": gettext("My cards") },
    h("span.cards", {}, ...cards.map(cardFace)),
    h("strong", {}, `✓ ${points}`),
  );
}

/**
 * A hand that comes in takes its button's place, so that no other button moves under a thumb.
 * @param {Sheet} sheet
 * @param {Turn} turn
 * @param {boolean} isOwn
 */
function turnRow(sheet, turn, isOwn) {
  const cards = handAt(sheet, turn);
  const colour = colourOf(sheet, turn.seat);
  if (cards) return h("p.in", { class: colour }, nameTag(sheet, turn.seat), " ", handFaces(cards));
  const label = isOwn
    ? gettext("Enter my cards")
    : gettext("Enter %(name)s’s cards", { name: nameAt(sheet, turn.seat) });
  return h(
    isOwn ? "button.enter.primary" : "button.enter",
    { class: colour, "data-seat": turn.seat, tap: { type: "seat", turn } },
    h("span", {}, label),
  );
}
