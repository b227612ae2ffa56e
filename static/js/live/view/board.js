// The parts of the table that phones and the TV share: the heading and the seats.
import { h } from "../../lib/dom.js";
import { gettext, ordinal } from "../../lib/gettext.js";
import { stockOf } from "../../rules/dealing.js";
import { handAt, isOver, leftIn, placeOf, totalOf } from "../../rules/sheet.js";
import { colourOf, handFaces, nameAt, nameTag } from "./labels.js";
import { roundTitle } from "./phrases.js";

/**
 * @import { Attributes } from "../../lib/dom.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @typedef {(turn: Turn) => Attributes} Tappable makes a button of a seat or a hand; the TV has none
 */

/**
 * @param {Sheet} sheet
 * @param {number} round
 * @param {string} where which table it is, among several
 */
export function heading(sheet, round = sheet.rounds.length, where = "") {
  if (isOver(sheet)) return [h("h1", {}, gettext("Game over"))];
  const stock = gettext("Stock %(cards)s", { cards: stockOf(sheet) });
  const dealer = gettext("%(name)s deals", { name: nameAt(sheet, sheet.dealer) });
  return [
    h("h1", {}, roundTitle(sheet, round)),
    " ",
    h("small", {}, `${where || stock} · ${dealer}`),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {Record<number, string>} notes by seat, what to say in place of "waiting" or "out"
 * @param {Tappable} [tappable]
 */
export function seats(sheet, notes, tappable) {
  const tiles = sheet.players.map((_, index) => {
    const seat = index + 1;
    const round = sheet.rounds.filter((played) => played.seats.includes(seat)).length;
    const place = placeOf(sheet, seat);
    const hand = handAt(sheet, { round, seat });
    const isEaten = !!place && place > 1;
    let beneath = hand ? handFaces(hand) : h("small", {}, notes[seat] ?? gettext("waiting"));
    if (isEaten)
      beneath = h("small", {}, notes[seat] ?? gettext("out in round %(round)s", { round }));
    if (leftIn(sheet, seat)) beneath = h("small", {}, gettext("went home"));
    return h(
      tappable ? "button.seat" : "div.seat",
      {
        id: `seat-${seat}`,
        class: colourOf(sheet, seat) + (isEaten ? " eaten" : ""),
        ...tappable?.({ round, seat }),
      },
      nameTag(sheet, seat, true),
      " ",
      // An eaten player stops scoring, so a total would read as if it were better than the winner's.
      h("strong", {}, isEaten ? ordinal(place) : totalOf(sheet, seat)),
      " ",
      beneath,
    );
  });
  return h("div.seats", { class: tiles.length > 4 && "crowded" }, ...tiles);
}
