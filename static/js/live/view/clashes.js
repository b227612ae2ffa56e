// Why the deck rules a card out, in one sentence.
import { gettext } from "../../lib/gettext.js";
import { JOKER, rankOf } from "../../rules/cards.js";
import { cardName, cardsText, nameAt } from "./labels.js";
import { namesAt } from "./phrases.js";

/**
 * @import { Card } from "../../rules/cards.js"
 * @import { Clash } from "../../rules/deck.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 */

/**
 * @param {Sheet} sheet
 * @param {Clash} clash
 * @param {Card[]} cards the refused hand
 */
export function clashText(sheet, { why, laid, holders }, cards) {
  const rank = rankOf(laid.card);
  if (why === "no-jokers") return gettext("This game has jokers off.");
  if (why === "out") return alreadyLaid(sheet, laid, holders[0]);
  if (why === "twice") {
    const values = { card: cardsText([laid.card]), name: nameAt(sheet, laid.seat) };
    return gettext("%(card)s is twice in %(name)s’s hand.", values);
  }
  const names = namesAt(sheet, [...new Set(holders.map(({ seat }) => seat))]);
  const isOnlyOneInHand = cards.filter((card) => rankOf(card) === rank).length === 1;
  if (rank === JOKER) {
    if (!holders.length) return gettext("The deck has only two jokers.");
    return isOnlyOneInHand
      ? gettext("Both jokers are already played, by %(names)s.", { names })
      : gettext("That makes three jokers, counting %(names)s’s.", { names });
  }
  const values = { rank: cardName(rank), names };
  return isOnlyOneInHand
    ? gettext("All four %(rank)ss are already played, by %(names)s.", values)
    : gettext("That makes five %(rank)ss, counting %(names)s’s.", values);
}

/**
 * @param {Sheet} sheet
 * @param {Turn & { card: Card }} wanted
 * @param {Turn} holder
 */
export function alreadyLaid(sheet, wanted, { round, seat }) {
  const values = { name: nameAt(sheet, seat), card: cardsText([wanted.card]), round };
  return round === wanted.round
    ? gettext("%(name)s already laid %(card)s.", values)
    : gettext("%(name)s already laid %(card)s in round %(round)s.", values);
}
