// The parts of the table that phones and the TV share: the heading and the seats.
import { h } from "../../lib/dom.js";
import { faceBadge } from "../../lib/face.js";
import { gettext, ordinal } from "../../lib/gettext.js";
import { nameSaid } from "../../lib/names.js";
import { handAt, isOver, leftIn, placeOf, totalOf } from "../../rules/sheet.js";
import { colourOf, faceAt, handFaces, nameAt, nameTag } from "./labels.js";
import { roundTitle } from "./phrases.js";

/**
 * @import { Attributes } from "../../lib/dom.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @typedef {(turn: Turn) => Attributes} Tappable makes a button of a seat or a hand; the TV has none
 */

// A longer name wraps, as smaller type could not be read.
const MOST_LETTERS = 13;

/**
 * @param {Sheet} sheet
 * @param {number} round
 * @param {string} where which table it is, among several
 */
export function heading(sheet, round = sheet.rounds.length, where = "") {
  if (isOver(sheet)) return [h("h1", {}, gettext("Game over"))];
  const dealer = gettext("%(name)s deals", { name: nameAt(sheet, sheet.dealer) });
  return [
    h("h1", {}, roundTitle(sheet, round)),
    " ",
    h("small", {}, where ? `${where} · ${dealer}` : dealer),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {Record<number, string>} notes by seat, what to say in place of "waiting" or "eaten"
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
    if (isEaten) beneath = h("small", {}, notes[seat] ?? gettext("eaten"));
    if (leftIn(sheet, seat)) beneath = h("small", {}, gettext("went home"));
    return h(
      tappable ? "button.seat" : "div.seat",
      {
        id: `seat-${seat}`,
        class: colourOf(sheet, seat) + (isEaten ? " eaten" : ""),
        "data-letters": lettersAt(sheet, seat),
        ...tappable?.({ round, seat }),
      },
      nameTag(sheet, seat, true),
      faceBadge(faceAt(sheet, seat)),
      " ",
      // An eaten player stops scoring, so a total would read as if it were better than the winner's.
      h("strong", {}, isEaten ? ordinal(place) : totalOf(sheet, seat)),
      " ",
      beneath,
    );
  });
  const count = tiles.length;
  return h("div.seats", { class: count > 4 && "crowded", "data-seats": count }, ...tiles);
}

/**
 * Someone who went home has no hand to enter, so their seat opens its panel.
 * @param {Sheet} sheet
 * @param {Turn} turn
 * @returns {Attributes["tap"]}
 */
export function seatTap(sheet, turn) {
  return leftIn(sheet, turn.seat)
    ? { type: "seat-panel", seat: turn.seat }
    : { type: "seat", turn };
}

/**
 * About how many letters wide a seat's name is. The style sheet makes the type as large as fits.
 * @param {Sheet} sheet
 * @param {number} seat
 */
function lettersAt(sheet, seat) {
  const player = sheet.players[seat - 1];
  const name = nameSaid(player);
  const narrow = name.match(/[fijlrtI .'’-]/g)?.length ?? 0;
  const wide = name.match(/[mwMWжмфшщыюЖМФШЩЮ]/g)?.length ?? 0;
  const letters = Math.ceil([...name].length + 0.4 * (wide - narrow) + (player.badge ? 3 : 0));
  return letters > MOST_LETTERS ? "more" : letters;
}
