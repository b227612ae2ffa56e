// The practice game's cards: one shuffled deck, dealt by the classic rules. A seed stands for the shuffle.
import { CARDS_LAID, RANKS, SUITS, pointsOf, rankOf, suitOf } from "../rules/cards.js";
import { review } from "../rules/corrections.js";
import { finalRound, isOver, lastOf, placeOf, waitingFor } from "../rules/sheet.js";

/**
 * @import { Card } from "../rules/cards.js"
 * @import { Sheet } from "../rules/sheet.js"
 */

export const LEARNER = 1;
const CARDS_HELD = 6;
const DECK = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));

/**
 * The first seed, from `seed` on, with which a learner who lays their lowest reaches the final, and
 * no round needs a tie explained. No card is ever moved: other shuffles are passed over, about three
 * in five, and who wins the final is left to luck.
 * @param {Sheet} sheet a new game
 * @param {number} seed
 */
export function teachingSeed(sheet, seed) {
  for (; ; seed++) {
    let played = sheet;
    while (!isOver(played) && !lastOf(played.rounds).tied.length) played = layLowest(played, seed);
    const isPlain = played.rounds.every(({ reason }) => reason === "highest");
    if (isPlain && Number(placeOf(played, LEARNER)) <= 2) return seed;
  }
}

/**
 * The sheet once all those whom the round waits for have laid their lowest three.
 * @param {Sheet} sheet
 * @param {number} seed
 */
export function layLowest(sheet, seed) {
  const round = sheet.rounds.length;
  const held = cardsHeld(sheet, seed);
  const hands = waitingFor(lastOf(sheet.rounds)).map((seat) => {
    return { round, seat, cards: lowestOf(held[seat]) };
  });
  return review(sheet, hands, null)?.sheet ?? sheet;
}

/**
 * By seat, the six cards with which each player begins a round: those that they kept come first.
 * @param {Sheet} sheet
 * @param {number} seed
 * @param {number} round
 */
export function cardsHeld(sheet, seed, round = sheet.rounds.length) {
  const random = randomFrom(seed);
  let stock = shuffled(DECK, random);
  /** @type {Record<number, Card[]>} */
  const held = {};
  sheet.rounds.slice(0, round).forEach(({ seats }, index) => {
    const laid = sheet.rounds[index - 1]?.hands;
    for (const seat of seats) held[seat] = laid ? without(held[seat], laid[seat]) : [];
    if (index + 1 === finalRound(sheet))
      stock = shuffled([...stock, ...seats.flatMap((seat) => held[seat].splice(0))], random);
    for (const seat of seats)
      held[seat].push(...byPoints(stock.splice(0, CARDS_HELD - held[seat].length)));
  });
  return held;
}

/** @param {Card[]} held */
export function lowestOf(held) {
  return byPoints(held).slice(0, CARDS_LAID);
}

/**
 * What is left in a hand. A rank alone takes the first such card that is not laid with its suit.
 * @param {Card[]} held
 * @param {Card[]} laid
 */
export function without(held, laid) {
  const left = held.filter((card) => !laid.includes(card));
  for (const rank of laid.filter((card) => !suitOf(card))) {
    const at = left.findIndex((card) => rankOf(card) === rank);
    if (at >= 0) left.splice(at, 1);
  }
  return left;
}

/** @param {Card[]} cards */
function byPoints(cards) {
  return [...cards].sort((one, other) => pointsOf(one) - pointsOf(other));
}

/**
 * @param {Card[]} cards
 * @param {() => number} random
 */
function shuffled(cards, random) {
  const left = [...cards];
  return cards.flatMap(() => left.splice(Math.floor(random() * left.length), 1));
}

/**
 * Mulberry32, since `Math.random` takes no seed.
 * @param {number} seed
 */
function randomFrom(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
