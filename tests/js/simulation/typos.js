// How a hand is mistyped.
import { RANKS, rankAlone } from "./cards.js";

/** The hand with one wrong card. Half of these slips are for a card that is among those `laid`. */
export function mistyped(cards, laid, chance) {
  const isPlain = (card) => !card.startsWith("JOKER");
  const at = chance.oneOf([0, 1, 2].filter((index) => isPlain(cards[index])));
  const right = cards[at];
  const suit = right.slice(rankAlone(right).length);
  let slips = RANKS.map((rank) => rank + suit);
  if (suit && chance.happens(0.3)) slips = [..."SHDC"].map((each) => rankAlone(right) + each);
  if (chance.happens(0.5))
    slips = suit ? laid.filter(isPlain) : commonestRanks(laid.filter(isPlain));
  // A second tap on a card with a suit takes it out, where a rank makes a pair.
  slips = slips.filter((card) => (suit ? !cards.includes(card) : card !== right));
  if (!slips.length) return mistyped(cards, laid, chance);
  const slip = chance.oneOf(slips);
  return cards.map((card, index) => (index === at ? slip : card));
}

function commonestRanks(cards) {
  const counts = RANKS.map((rank) => cards.filter((card) => rankAlone(card) === rank).length);
  return RANKS.filter((_, index) => counts[index] === Math.max(...counts));
}
