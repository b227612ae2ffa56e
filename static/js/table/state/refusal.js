// A hand that the deck rules out. Its wrong card is marked, and the next key replaces that card.
// Some people tap the whole hand again instead, so a card that the hand holds replaces nothing.
import { overlay, questionIn } from "../outbox/overlay.js";
import { CARDS_LAID, mergedHand, suitOf } from "../rules/cards.js";
import { sameTurn, turnKey } from "../rules/sheet.js";
import { notify } from "./state.js";

/**
 * @import { Question } from "../outbox/overlay.js"
 * @import { Hand } from "../outbox/request.js"
 * @import { Card } from "../rules/cards.js"
 * @import { Draft, State } from "./state.js"
 *
 * @typedef {object} Refusal the latest one
 * @property {string | null} live its request, while the keys mend it
 * @property {string} about the game, the turn and the cards
 * @property {Card[]} keys those tapped since, all of which the hand holds
 * @property {boolean} isSecond the same hand has been refused before
 *
 * @typedef {{ hand: Hand & { cards: Card[] }, at: number }} Marked `at` is the wrong card's place
 */

/**
 * @param {Question} question
 * @returns {Marked | undefined} none unless the deck rules out a card that this phone sent
 */
export function markedIn({ request, problem }) {
  if (problem.tag !== "impossible" || request.undoes) return undefined;
  const { laid } = problem.clash;
  const hand = request.hands.find((each) => sameTurn(each, laid));
  if (!hand?.cards) return undefined;
  return { hand: { ...hand, cards: hand.cards }, at: hand.cards.lastIndexOf(laid.card) };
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
  const wrong = marked.hand.cards[marked.at];
  const others = keys.filter((_, index) => index !== keys.indexOf(wrong));
  if (!mergedHand(goodCards(marked), others)) return replaceMarked(state, question, marked, keys);
  refusal.keys = keys.length < CARDS_LAID ? keys : [];
  refusal.isSecond ||= card === wrong;
}

/**
 * A rank that the hand holds may begin the hand again, or replace the wrong card and make a pair.
 * @param {State} state
 * @param {Marked} marked
 * @returns {Card[] | undefined} the hand with that pair
 */
export function pairOnOffer({ refusal }, marked) {
  const [card, ...more] = refusal?.keys ?? [];
  if (!card || more.length || card === marked.hand.cards[marked.at]) return undefined;
  return suitOf(card) && goodCards(marked).includes(card) ? undefined : withCard(marked, card);
}

/**
 * @param {State} state
 * @param {Question} question
 * @param {Marked} marked
 * @param {Card[]} keys those tapped since the refusal; the last takes the wrong card's place
 */
export function replaceMarked(state, { request }, marked, keys) {
  const cards = withCard(marked, keys[keys.length - 1]);
  request.hands = request.hands.map((hand) =>
    sameTurn(hand, marked.hand) ? { ...hand, cards } : hand,
  );
  const tapped = mergedHand(cards, keys) ? keys : keys.slice(-1);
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

/** @param {Marked} marked */
function goodCards({ hand, at }) {
  return hand.cards.filter((_, index) => index !== at);
}

/**
 * @param {Marked} marked
 * @param {Card} card
 */
function withCard({ hand, at }, card) {
  return hand.cards.map((each, index) => (index === at ? card : each));
}
