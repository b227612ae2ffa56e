// Cards and their points. The rules in this folder mirror scorekeeper/game/, and a test compares them.

/** @typedef {string} Card in the written form: "10H", a bare rank such as "K", or "JOKER=5" */

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const SUITS = ["S", "H", "D", "C"];
export const JOKER = "JOKER";
export const CARDS_LAID = 3;
export const ACE_POINTS = 15;

/**
 * Empty for a joker, and for a card that was entered by rank alone.
 * @param {Card} card
 */
export function suitOf(card) {
  const last = card.slice(-1);
  return SUITS.includes(last) ? last : "";
}

/** @param {Card} card */
export function rankOf(card) {
  return withoutSuit(card).split("=")[0];
}

/** @param {Card} card */
export function pointsOf(card) {
  const rank = rankOf(card);
  if (rank === JOKER) return Number(card.split("=")[1]);
  return rank === "A" ? ACE_POINTS : RANKS.indexOf(rank) + 2;
}

/** @param {Card[]} cards */
export function sumOf(cards) {
  return cards.reduce((sum, card) => sum + pointsOf(card), 0);
}

/**
 * The very same cards in any order, or no hand on both sides.
 * @param {Card[] | null} one
 * @param {Card[] | null} other
 */
export function sameCards(one, other) {
  return String([...(one ?? [])].sort()) === String([...(other ?? [])].sort());
}

/**
 * `hand` with the suits that `cards` add to it, or null if they cannot all be cards of that hand.
 * @param {Card[]} hand
 * @param {Card[]} cards
 */
export function mergedHand(hand, cards) {
  const merged = [...hand];
  /** @type {(Card | null)[]} */
  const free = [...hand];
  const unmatched = [];
  for (const card of cards) {
    const at = suitOf(card) ? free.indexOf(card) : -1;
    if (at < 0) unmatched.push(card);
    else free[at] = null;
  }
  // A card with a suit can only be one that has none in the hand, so it chooses first.
  for (const card of unmatched.filter(suitOf)) {
    const at = free.indexOf(withoutSuit(card));
    if (at < 0) return null;
    merged[at] = card;
    free[at] = null;
  }
  for (const card of unmatched.filter((each) => !suitOf(each))) {
    const at = free.findIndex((each) => each && withoutSuit(each) === card);
    if (at < 0) return null;
    free[at] = null;
  }
  return merged;
}

/** @param {Card} card */
function withoutSuit(card) {
  return suitOf(card) ? card.slice(0, -1) : card;
}
