// The parts of the table that phones and the TV share: the heading, the seats and a round's hands.
import { h } from "../../lib/dom.js";
import { gettext, ordinal } from "../../lib/gettext.js";
import { sumOf } from "../../rules/cards.js";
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
