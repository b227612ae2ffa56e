// A hand that the deck rules out. Its wrong card is marked, and the next key replaces that card.
// Some people tap the whole hand again instead, so a card that the hand holds replaces nothing.
import { overlay, questionIn } from "../outbox/overlay.js";
import { CARDS_LAID, mergedHand, rankOf, sameCards, suitOf } from "../../rules/cards.js";
import { sameTurn, turnKey } from "../../rules/sheet.js";
import { notify } from "./state.js";

/**
 * @import { Question } from "../outbox/overlay.js"
 * @import { Hand } from "../outbox/request.js"
 * @import { Card } from "../../rules/cards.js"
 * @import { Draft, State } from "./state.js"
 *
 * @typedef {object} Refusal the latest one
 * @property {string | null} live its request, while the keys mend it
 * @property {string} about the game, the turn and the cards
 * @property {Card[]} keys those tapped since, which have not settled the hand
 * @property {boolean} isSecond the same hand has been refused before
 *
 * @typedef {{ hand: Hand & { cards: Card[] }, at: number, suspects: number[] }} Marked
 *   `at` is the wrong card's place. With one too many of a rank, any other card of it may be instead.
 */

/**
 * @param {Question} question
 * @returns {Marked | undefined} none unless the deck rules out a card that this phone sent
 */
export function markedIn({ request, problem }) {
  if (problem.tag !== "impossible" || request.undoes) return undefined;
  const { laid, why } = problem.clash;
  const hand = request.hands.find((each) => sameTurn(each, laid));
  if (!hand?.cards) return undefined;
  const { cards } = hand;
  const others = cards.filter(
    (card) => why === "too-many" && card !== laid.card && rankOf(card) === rankOf(laid.card),
  );
  const suspects = [...new Set([laid.card, ...others])].map((card) => cards.lastIndexOf(card));
  return { hand: { ...hand, cards }, at: suspects[0], suspects };
}

/**
 * Gives the keys to a request, if it is the one that is refused. Only a tap or a fresh page may:
 * at a refusal that the server brings, the next key could be meant for another hand.
 * @param {State} state
 * @param {string} [id] any request, if left out
 */
export function openRefusal(state, id) {
  const question = questionIn(overlay(state));
  const marked = question && markedIn(question);
  if (!marked || (id && id !== question.request.id)) return;
  const about = describe(state, marked);
  const isSecond = state.refusal?.about === about;
  state.refusal = { live: question.request.id, about, keys: [], isSecond };
}

/**
 * @param {State} state
 * @param {Question} question
 * @param {Marked} marked
 * @param {Card} card
 */
export function keyAtRefusal(state, question, marked, card) {
  const refusal = /** @type {Refusal} */ (state.refusal);
  const keys = [...refusal.keys, card];
  if (areInHand(marked, keys)) {
    refusal.keys = keys.length < CARDS_LAID ? keys : [];
    refusal.isSecond ||= card === marked.hand.cards[marked.at];
    return;
  }
  // Keys that fit no hand together were two tries, of which the last one counts.
  refusal.keys = handsFitting(marked, keys).length ? keys : [card];
  const hands = handsFitting(marked, refusal.keys);
  if (hands.length === 1) saveMended(state, question, marked, hands[0], refusal.keys);
}

/**
 * What a key may have meant, if it has replaced nothing yet: a rank that the hand holds may begin
 * the hand again or make a pair, and a new card may replace either of two marked ones.
 * @param {State} state
 * @param {Marked} marked
 */
export function handsOnOffer({ refusal }, marked) {
  const keys = refusal?.keys ?? [];
  return keys.length > 1 && areInHand(marked, keys) ? [] : handsFitting(marked, keys);
}

/**
 * @param {State} state
 * @param {Question} question
 * @param {Marked} marked
 * @param {Card[]} cards
 * @param {Card[]} tapped those of them that were tapped since the refusal
 */
export function saveMended(state, { request }, marked, cards, tapped) {
  request.hands = request.hands.map((hand) =>
    sameTurn(hand, marked.hand) ? { ...hand, cards } : hand,
  );
  state.mended = tapped.length < CARDS_LAID ? { seat: marked.hand.seat, cards, tapped } : null;
  openRefusal(state, request.id);
}

/**
 * Empties a tray that holds only the rest of the hand that has just been mended.
 * @param {State} state
 * @param {Draft} draft
 */
export function dropRepeatedCards(state, draft) {
  const { mended } = state;
  if (!mended) return;
  const keys = [...mended.tapped, ...draft.cards];
  const isRepeat = mergedHand(mended.cards, keys);
  if (isRepeat && keys.length < CARDS_LAID) return;
  state.mended = null;
  if (!isRepeat) return;
  draft.cards = [];
  notify(state, { tag: "repeated", seat: mended.seat, cards: mended.cards });
}

/**
 * @param {State} state
 * @param {Marked} marked
 */
export function isSecondRefusal(state, marked) {
  return state.refusal?.about === describe(state, marked) && state.refusal.isSecond;
}

/**
 * @param {State} state
 * @param {Marked} marked
 */
function describe({ showing }, { hand }) {
  return `${showing} ${turnKey(hand)} ${[...hand.cards].sort()}`;
}

/**
 * Whether the keys could be the refused hand, being tapped again.
 * @param {Marked} marked
 * @param {Card[]} keys
 */
function areInHand({ hand: { cards }, at }, keys) {
  const others = keys.filter((_, index) => index !== keys.indexOf(cards[at]));
  return !!mergedHand(
    cards.filter((_, index) => index !== at),
    others,
  );
}

/**
 * The hands that hold all these keys, with one of them in the place of a marked card.
 * @param {Marked} marked
 * @param {Card[]} keys
 */
function handsFitting(marked, keys) {
  const hands = marked.suspects.flatMap((at) => keys.map((card) => withCard(marked, at, card)));
  return hands.filter((hand, index) => {
    const suited = hand.filter(suitOf);
    const isNew = ![marked.hand.cards, ...hands.slice(0, index)].some((other) =>
      sameCards(other, hand),
    );
    return isNew && new Set(suited).size === suited.length && mergedHand(hand, keys);
  });
}

/**
 * @param {Marked} marked
 * @param {number} at
 * @param {Card} card
 */
function withCard({ hand }, at, card) {
  return hand.cards.map((each, index) => (index === at ? card : each));
}
