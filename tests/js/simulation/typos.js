// How a hand is mistyped. The slips lean towards those that the deck refuses, which are rare.
import { RANKS, rankAlone } from "./cards.js";

const SUITS = [..."SHDC"];
const isPlain = (card) => !card.startsWith("JOKER");

/** The hand with one wrong card, or else null. `laid` is the other cards that are out. */
export function mistyped(cards, laid, chance) {
  const at = chance.oneOf([0, 1, 2].filter((index) => isPlain(cards[index])));
  const right = cards[at];
  const suit = right.slice(rankAlone(right).length);
  const out = [...laid, ...cards.filter((_, index) => index !== at)].map(rankAlone);
  const usedUp = RANKS.filter((rank) => out.filter((each) => each === rank).length >= SUITS.length);
  if (!chance.happens(usedUp.length ? 0.6 : 0.12)) return null;

  let slips = (usedUp.length ? usedUp : RANKS).map((rank) => rank + suit);
  if (suit && chance.happens(0.2)) slips = SUITS.map((each) => rankAlone(right) + each);
  else if (suit && chance.happens(0.5)) slips = laid.filter(isPlain);
  // A second tap on a card with a suit takes it out, where a rank makes a pair.
  const slip = chance.oneOf(
    slips.filter((card) => (suit ? !cards.includes(card) : card !== right)),
  );
  return slip ? cards.map((card, index) => (index === at ? slip : card)) : null;
}
