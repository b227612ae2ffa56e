// The end of a round, on phones and the TV: its hands, and the shark.
import { h } from "../../lib/dom.js";
import { gettext } from "../../lib/gettext.js";
import { sumOf } from "../../rules/cards.js";
import { totalOf } from "../../rules/sheet.js";
import { colourOf, handFaces, nameTag } from "./labels.js";

/**
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Tappable } from "./board.js"
 */

/**
 * A round's hands and sums, with the shark's bite on the one who was eaten.
 * @param {Sheet} sheet
 * @param {number} round
 * @param {Tappable} [tappable]
 */
export function roundHands(sheet, round, tappable) {
  const played = sheet.rounds[round - 1];
  const rows = played.seats.map((seat) => {
    const hand = played.hands[seat] ?? [];
    let sum = round > 1 && hand.length ? `${totalOf(sheet, seat, round - 1)} + ${sumOf(hand)}` : "";
    if (played.gone?.includes(seat)) sum = gettext("went home");
    let fate = seat === played.eaten ? " bitten" : "";
    if (played.tied.includes(seat)) fate = " tied";
    return h(
      tappable ? "button.laid" : "div.laid",
      { class: colourOf(sheet, seat) + fate, ...tappable?.({ round, seat }) },
      nameTag(sheet, seat),
      " ",
      handFaces(hand),
      " ",
      h("small", {}, sum),
      " ",
      h("strong", {}, totalOf(sheet, seat, round)),
    );
  });
  return h(
    "div.round",
    { class: rows.length > 5 && "crowded", key: `${round} ${played.eaten}` },
    ...rows,
  );
}

/**
 * @param {Sheet} sheet
 * @param {number} round
 */
export function shark(sheet, round) {
  // A new key makes a new element, which plays the bite again.
  return h("div.shark", { key: `${sheet.id} ${round} ${sheet.rounds[round - 1].eaten}` });
}
