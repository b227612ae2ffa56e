// Cards and names, as markup and as words.
import { h } from "../../lib/dom.js";
import { colourClass } from "../../lib/face.js";
import { nameSaid } from "../../lib/names.js";
import { gettext, isolated } from "../../lib/gettext.js";
import { rankLetter } from "../../lib/card_letters.js";
import { JOKER, pointsOf, rankOf, suitOf } from "../../rules/cards.js";
import { distinctFaces } from "../../rules/faces.js";

/**
 * @import { Card } from "../../rules/cards.js"
 * @import { Sheet } from "../../rules/sheet.js"
 */

/** @type {Record<string, string>} */
const PIPS = { S: "♠", H: "♥", D: "♦", C: "♣" };
// Without it, iPhones draw a suit as an emoji.
const NOT_AS_EMOJI = "\ufe0e";

/** @param {Card} card */
export function cardFace(card) {
  const suit = suitOf(card);
  if (rankOf(card) === JOKER)
    return h("b.card.joker", { translate: "no" }, pointsOf(card), h("i", {}, "★"));
  return h(
    "b.card",
    { class: suit, translate: "no" },
    rankLetter(rankOf(card)),
    suit && h("i", {}, PIPS[suit]),
  );
}

/** @param {Card[]} cards */
export function handFaces(cards) {
  return h("span.cards", {}, ...cards.map(cardFace));
}

/**
 * For use in a sentence.
 * @param {Card[]} cards
 */
export function cardsText(cards) {
  const texts = cards.map((card) => {
    if (rankOf(card) === JOKER) return gettext("joker=%(points)s", { points: pointsOf(card) });
    const suit = suitOf(card);
    return rankLetter(rankOf(card)) + (suit && PIPS[suit] + NOT_AS_EMOJI);
  });
  return isolated(texts.join(" "));
}

/**
 * As it is said aloud: "10 of hearts", "Jack".
 * @param {Card} card
 */
export function cardName(card) {
  /** @type {Record<string, string>} */
  const courts = { J: gettext("Jack"), Q: gettext("Queen"), K: gettext("King"), A: gettext("Ace") };
  const rank = courts[rankOf(card)] ?? rankOf(card);
  /** @type {Record<string, string>} */
  const names = {
    S: gettext("%(rank)s of spades", { rank }),
    H: gettext("%(rank)s of hearts", { rank }),
    D: gettext("%(rank)s of diamonds", { rank }),
    C: gettext("%(rank)s of clubs", { rank }),
  };
  return names[suitOf(card)] ?? rank;
}

/**
 * @param {Sheet} sheet
 * @param {number} seat
 */
function plainName(sheet, seat) {
  return nameSaid(sheet.players[seat - 1] ?? { name: "?" });
}

/**
 * For use in a sentence.
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function nameAt(sheet, seat) {
  return isolated(plainName(sheet, seat));
}

/**
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function nameTag(sheet, seat, withBadge = false) {
  const names = sheet.players.map((_, index) => plainName(sheet, index + 1));
  return tagAmong(names, seat - 1, withBadge && sheet.players[seat - 1].badge);
}

/**
 * A name for a narrow space. Where two names begin alike, the beginning gives way and not the end.
 * @param {string[]} names
 * @param {number} index
 * @param {import("../../lib/dom.js").Child} [badge]
 */
export function tagAmong(names, index, badge) {
  const letters = [...names[index]];
  const others = names.filter((_, at) => at !== index).map((name) => [...name]);
  const shared = Math.max(
    ...others.map((other) => letters.concat("").findIndex((each, at) => each !== other[at])),
  );
  // A name that is all shared, such as Alexandra beside Alexandra K, shows its own end.
  const cut = shared > 4 ? Math.min(shared, letters.length - 1) : letters.length;
  const [head, tail] = [letters.slice(0, cut).join(""), letters.slice(cut).join("")];
  return h(
    "bdi.name",
    { translate: "no" },
    h("span", {}, head),
    tail && h("span", {}, tail),
    badge,
  );
}

/**
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function colourOf(sheet, seat) {
  return colourClass(faceAt(sheet, seat));
}

/**
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function faceAt(sheet, seat) {
  return distinctFaces(sheet.players)[seat - 1];
}
