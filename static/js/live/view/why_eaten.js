import { gettext } from "../../lib/gettext.js";
import { JOKER, pointsOf, rankOf } from "../../rules/cards.js";
import { totalOf } from "../../rules/sheet.js";
import { cardName, cardsText, nameAt } from "./labels.js";

/**
 * Why a round's loser is out. Empty where the totals show it.
 * @param {import("../../rules/sheet.js").Sheet} sheet
 * @param {number} round one that has closed
 */
export function whyEaten(sheet, round) {
  const { seats, hands, eaten, reason } = sheet.rounds[round - 1];
  if (!eaten || reason === "highest") return "";
  if (reason === "left") return gettext("The shark goes hungry this round");
  if (reason === "as-played") return gettext("The round is kept as played.");
  const [name, total] = [nameAt(sheet, eaten), totalOf(sheet, eaten, round)];
  if (reason === "table")
    return gettext("Tied on %(total)s. %(name)s lost the tie-break", { name, total });

  /** @param {number} seat */
  const highestFirst = (seat) =>
    [...(hands[seat] ?? [])].sort((one, other) => pointsOf(other) - pointsOf(one));
  const own = highestFirst(eaten);
  const rivals = seats.filter((seat) => seat !== eaten && totalOf(sheet, seat, round) === total);
  /** @param {number} seat */
  const firstToDiffer = (seat) =>
    highestFirst(seat).findIndex((card, at) => pointsOf(card) !== pointsOf(own[at]));
  const nth = Math.max(0, ...rivals.map(firstToDiffer));
  const rank = rankOf(own[nth]);
  const said = { name, total, card: rank === JOKER ? cardsText([own[nth]]) : cardName(rank) };
  return nth
    ? gettext("Tied on %(total)s, and on the highest card. %(name)s’s %(card)s decides it", said)
    : gettext(
        "Tied on %(total)s. %(name)s’s %(card)s is the highest card, so %(name)s is eaten",
        said,
      );
}
