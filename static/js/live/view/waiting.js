// The screen with no keys: this player's hand, if it is in, and the hands that the round waits for.
import { h } from "../../lib/dom.js";
import { faceBadge } from "../../lib/face.js";
import { gettext, ngettext } from "../../lib/gettext.js";
import { sumOf } from "../../rules/cards.js";
import { handAt, lastOf, staying, waitingFor } from "../../rules/sheet.js";
import { ownSeat } from "../state/next_seat.js";
import { cardFace, colourOf, faceAt, nameAt, nameTag } from "./labels.js";
import { undoButton } from "./pad.js";
import { standing } from "./people.js";
import { challenge, namesAt } from "./phrases.js";

/**
 * @import { Card } from "../../rules/cards.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @import { State } from "../state/state.js"
 */

// The most turns that fit under each other on the smallest phone.
const ONE_COLUMN = 4;
const MOST_NAMED = 3;

/**
 * @param {State} state
 * @param {Sheet} sheet
 */
export function waitingScreen(state, sheet) {
  const round = sheet.rounds.length;
  const own = { round, seat: ownSeat(state, sheet) };
  const cards = handAt(sheet, own);
  const others = staying(lastOf(sheet.rounds)).filter((seat) => !cards || seat !== own.seat);
  const missing = waitingFor(lastOf(sheet.rounds));
  const isOneColumn = others.length <= ONE_COLUMN;
  // The rows stand on the foot of the screen, so those at the top can go and no button moves.
  const rows = isOneColumn ? others.slice(others.indexOf(missing[0])) : others;
  const carryOn = gettext(
    "Any one phone can carry on: enter everyone’s cards there. The rest catch up later.",
  );
  const hasActed = state.actions.some(({ game }) => game === sheet.id);
  const change =
    cards && h("button", { tap: { type: "hand", turn: own } }, gettext("Change my cards"));
  return [
    h(
      "div.waiting",
      { class: !state.linked && "offline" },
      cards ? laidHand(cards) : h("div.shark.hunting"),
      !cards && standing(state, sheet) && h("h2", {}, standing(state, sheet)),
      h("p", {}, waitingText(sheet, missing), " ", h("span", {}, challenge(sheet))),
      !state.linked && h("p.carry-on", {}, carryOn),
    ),
    h(
      "div.turns",
      { class: !isOneColumn && "many" },
      ...rows.map((seat) => turnRow(sheet, { round, seat }, seat === own.seat)),
    ),
    (cards || hasActed) && h("div.actions", {}, h("div.row", {}, change, undoButton())),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {number[]} seats
 */
function waitingText(sheet, seats) {
  return seats.length > MOST_NAMED
    ? ngettext("Waiting for %(num)s player.", "Waiting for %(num)s players.", seats.length)
    : gettext("Waiting for %(names)s.", { names: namesAt(sheet, seats) });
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
  const face = faceBadge(faceAt(sheet, turn.seat));
  if (cards) return h("p.in", { class: colour }, face, nameTag(sheet, turn.seat), " ✓");
  const label = isOwn
    ? gettext("Enter my cards")
    : gettext("Enter %(name)s’s cards", { name: nameAt(sheet, turn.seat) });
  return h(
    isOwn ? "button.enter.primary" : "button.enter",
    { class: colour, key: turn.seat, "data-seat": turn.seat, tap: { type: "seat", turn } },
    face,
    h("span", {}, label),
  );
}
