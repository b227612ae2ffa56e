// The score sheet: every hand of the game, each a button that corrects it.
import { h } from "../../lib/dom.js";
import { faceBadge } from "../../lib/face.js";
import { gettext, ordinal } from "../../lib/gettext.js";
import { handsOn, placeOf, totalOf, winnerOf } from "../../rules/sheet.js";
import { colourOf, faceAt, handFaces, nameAt, nameTag } from "./labels.js";
import { side } from "./stage.js";

/** @import { Sheet } from "../../rules/sheet.js" */

/**
 * @param {Sheet} sheet
 * @param {boolean} mayShare
 * @returns {import("./screen.js").Parts}
 */
export function sheetScreen(sheet, mayShare) {
  const seats = [...sheet.rounds[0].seats];
  if (winnerOf(sheet))
    seats.sort((one, other) => Number(placeOf(sheet, one)) - Number(placeOf(sheet, other)));
  const rows = seats.map((seat) => playerRow(sheet, seat));
  const buttons = h(
    "div.actions",
    {},
    h("button.primary", { tap: { type: "cancel" } }, gettext("Back to the game")),
    mayShare && h("button", { tap: { share: "game" } }, gettext("Share the picture")),
  );
  const hint = h("small", {}, gettext("Tap a hand to correct it"));
  return {
    title: [h("h1", {}, gettext("Score sheet")), " ", hint],
    below: [side([h("ol.sheet", { class: rows.length > 4 && "crowded" }, ...rows)], buttons)],
  };
}

/**
 * @param {Sheet} sheet
 * @param {number} seat
 */
function playerRow(sheet, seat) {
  const place = placeOf(sheet, seat);
  const own = handsOn(sheet).filter((hand) => hand.seat === seat);
  const hands = own.map(({ round, cards }) => {
    const label = gettext("Round %(round)s: %(name)s", { round, name: nameAt(sheet, seat) });
    const tap = { type: "hand", turn: { round, seat } };
    return h(
      "button",
      { id: `hand-${round}-${seat}`, tap },
      h("span.unseen", {}, label),
      " ",
      handFaces(cards),
    );
  });
  return h(
    "li",
    { class: colourOf(sheet, seat) },
    faceBadge(faceAt(sheet, seat), place === 1),
    h("span.who", {}, nameTag(sheet, seat), " ", h("small", {}, place && ordinal(place))),
    h("span.hands", {}, ...hands),
    h("strong", {}, totalOf(sheet, seat)),
  );
}
