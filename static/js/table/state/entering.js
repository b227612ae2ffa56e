// What taps on keys, seats and the tray do to the hand being entered or corrected.
import { overlay } from "../outbox/overlay.js";
import { enqueue } from "../outbox/queue.js";
import { CARDS_LAID, mergedHand, sameCards, suitOf } from "../rules/cards.js";
import { handAt, handsOn, lastOf, sameTurn, turnKey, waitingFor } from "../rules/sheet.js";
import { entersFor, ownSeat } from "./aim.js";
import { begunAt, emptyDraft, modeOf } from "./modes.js";
import { notify } from "./state.js";

/**
 * @import { Card } from "../rules/cards.js"
 * @import { Sheet, Turn } from "../rules/sheet.js"
 * @import { Question } from "../outbox/overlay.js"
 * @import { Hand, Problem } from "../outbox/request.js"
 * @import { Correction, Draft, State } from "./state.js"
 */

// How long before a tap a person may have last looked at the screen.
const GLANCE_MS = 4000;

/**
 * The refused hand that the tray shows, if the deck has ruled one of this request's hands out.
 * @param {Question} question
 */
export function refusedHand({ request, problem }) {
  if (problem.tag !== "impossible" || request.undoes) return undefined;
  const hands = request.hands.filter(({ cards }) => cards);
  return hands.find((hand) => sameTurn(hand, problem.clash.laid)) ?? lastOf(hands);
}

/**
 * @param {State} state
 * @param {Card} card
 */
export function tapCard(state, card) {
  const mode = modeOf(state);
  // With a refusal up, any other key may be the start of the next hand.
  if (mode.tag === "refused" && !refusedHand(mode.question)?.cards?.includes(card)) return;
  const draft = draftInHand(state);
  state.panel = null;
  if (!draft) return;
  const isFull = draft.cards.length === CARDS_LAID;
  const at = draft.cards.lastIndexOf(card);
  // A rank can be laid twice, so its lit key takes it out only of a full hand.
  const takesOut = at >= 0 && (isFull || suitOf(card) !== "");
  if (isFull && state.correction === draft) {
    const isAnothers = turnKey(draft) in overlay(state).sheet.changed;
    state.correction.unsure = !takesOut || (!suitOf(card) && isAnothers);
  }
  if (takesOut) draft.cards.splice(at, 1);
  else draft.cards = isFull ? [card] : [...draft.cards, card];
  dropText(state, draft);
  if (draft.cards.length === CARDS_LAID) finishHand(state, draft, draft.cards);
}

/**
 * @param {State} state
 * @param {number} index
 */
export function takeOut(state, index) {
  draftInHand(state)?.cards.splice(index, 1);
}

/**
 * Clears what was typed, and says so.
 * @param {State} state
 * @param {Draft} draft
 */
export function dropText(state, draft) {
  if (draft.text) notify(state, { tag: "dropped", draft: { ...draft } });
  draft.text = "";
}

/**
 * @param {State} state
 * @param {string} text
 */
export function typeText(state, text) {
  const draft = draftInHand(state);
  if (draft) Object.assign(draft, { text, cards: [] });
}

/**
 * Saves typed text, now that it has been read, if it is still in the tray.
 * @param {State} state
 * @param {string} text
 * @param {Card[]} cards
 */
export function saveText(state, text, cards) {
  const mode = modeOf(state);
  if (mode.tag === "correcting" && [mode.draft.text, mode.draft.cards.join(" ")].includes(text)) {
    mode.draft.unsure = !cards.some((card) => mode.draft.was?.includes(card));
    return finishHand(state, mode.draft, cards);
  }
  const draft = state.drafts.find((each) => each.game === state.showing && each.text === text);
  if (draft) finishHand(state, draft, cards);
}

/**
 * A seat or a hand was tapped: enter it if it is empty, else correct it.
 * @param {State} state
 * @param {Turn} turn
 * @param {boolean} bySeat
 */
export function chooseTurn(state, turn, bySeat) {
  const { sheet } = overlay(state);
  const joins = state.panel?.tag === "cards" ? state.panel.joins : null;
  const cards = handAt(sheet, turn);
  const isResult = !waitingFor(sheet.rounds[turn.round - 1] ?? lastOf(sheet.rounds)).length;
  if (state.correction?.game === sheet.id && sameTurn(state.correction, turn)) return;
  cancelCorrection(state);
  state.panel = null;
  if (joins) return mendRequest(state, joins, turn);
  const isChosen = state.aim?.chosen && sameTurn(state.aim, turn);
  // A seat that was empty at the last glance was tapped to enter a hand, not to correct one.
  const lookedEmpty = bySeat && !isChosen && !isResult && cameUnseen(state, sheet, turn, state.now);
  if (cards && !begunAt(state, turn) && !lookedEmpty) {
    if (isChosen) state.aim = null;
    state.correction = {
      ...emptyDraft(sheet, turn),
      cards: [...cards],
      was: cards,
      bySeat,
      unsure: false,
      joins: null,
    };
    return;
  }
  const left = state.aim && !sameTurn(state.aim, turn) && begunAt(state, state.aim);
  if (left) notify(state, { tag: "parked", draft: left });
  state.aim = { round: turn.round, seat: turn.seat, chosen: true };
  state.result = null;
}

/**
 * Opens a hand to be saved together with a refused request: its own, or an older one.
 * @param {State} state
 * @param {string} id
 * @param {Turn} turn
 */
export function mendRequest(state, id, turn) {
  const { sheet } = overlay(state);
  const hands = state.outbox.find((request) => request.id === id)?.hands ?? [];
  const own = hands.find((hand) => sameTurn(hand, turn));
  const was = handAt(sheet, turn);
  // In an older hand, the cards that the new one needs are the ones to change.
  const needed = hands.flatMap(({ cards }) => cards ?? []).filter(suitOf);
  const cards = own ? [...(own.cards ?? [])] : (was ?? []).filter((card) => !needed.includes(card));
  state.correction = {
    ...emptyDraft(sheet, turn),
    was,
    ...own,
    cards,
    bySeat: false,
    unsure: false,
    joins: id,
  };
}

/**
 * Gives up a correction, and says so if cards had been tapped into it.
 * @param {State} state
 */
export function cancelCorrection(state) {
  const draft = state.correction;
  state.correction = null;
  if (!draft || draft.joins) return;
  const isNew = draft.text || draft.cards.some((card) => !draft.was?.includes(card));
  if (isNew) notify(state, { tag: "dropped", draft });
}

/**
 * Sends the hand to the address that its draft has. Null cards take it back.
 * @param {State} state
 * @param {Draft | Correction} draft
 * @param {Card[] | null} cards
 */
export function finishHand(state, draft, cards) {
  const { round, seat, player, was, seen } = draft;
  /** @type {Hand} */
  const hand = { round, seat, player, was, seen, cards };
  if ("joins" in draft) return finishCorrection(state, draft, hand);
  const doubt = twinOf(state, overlay(state).sheet, hand, draft.firstTapAt ?? state.now);
  state.drafts = state.drafts.filter(
    (each) => each !== draft && !wasBegunAmiss(each, draft, cards ?? []),
  );
  enqueue(state, { kind: "hands", hands: [hand], doubt });
  if (state.aim && sameTurn(state.aim, draft)) state.aim = null;
  // Whoever has laid the next round has seen how the last one ended.
  if (round > (state.result ?? 0)) state.result = null;
}

/**
 * @param {State} state
 * @param {Correction} correction
 * @param {Hand} hand
 */
function finishCorrection(state, { joins, bySeat, unsure }, hand) {
  state.correction = null;
  const refused = state.outbox.find(({ id }) => id === joins);
  if (refused) {
    refused.hands = [...refused.hands.filter((each) => !sameTurn(each, hand)), hand];
    return;
  }
  if (sameCards(hand.cards, hand.was)) return;
  const mayBeANewHand = bySeat && unsure && hand.cards;
  // The same hand again, with more suits or fewer, corrects nothing.
  const isRepeat = mayBeANewHand && mergedHand(hand.was ?? [], hand.cards ?? []);
  if (isRepeat) hand.was = null;
  const doubt =
    mayBeANewHand && !isRepeat ? { tag: /** @type {const} */ ("replace"), hand } : undefined;
  enqueue(state, { kind: "hands", hands: [hand], doubt });
}

/**
 * The pad moves past a seat that another phone fills. Someone who was not looking then taps that
 * seat's cards into the next one, and one of the two may have made a typo.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Hand} hand
 * @param {number} firstTapAt
 * @returns {Problem | undefined}
 */
function twinOf(state, sheet, hand, firstTapAt) {
  const cards = hand.cards ?? [];
  // The game may even have ended, and the next been dealt, since they looked.
  const echo = state.lastArrivals.find(
    (each) => Math.abs(firstTapAt - each.at) < GLANCE_MS && mergedHand(each.cards, cards),
  );
  if (echo) {
    const seat = Math.min(echo.seat, sheet.players.length);
    return { tag: "twin", hand, other: { round: hand.round, seat } };
  }
  const current = state.result ?? sheet.rounds.length;
  const isOwnTurn = hand.seat === ownSeat(state, sheet) && hand.round === current;
  if (state.aim?.chosen || isOwnTurn || handAt(sheet, hand)) return undefined;
  const byOthers = handsOn(sheet).filter(
    (each) => each.round === current && turnKey(each) in sheet.changed,
  );
  const pairs = cards.map((_, left) => cards.filter((_, index) => index !== left));
  const twin = byOthers.find((each) => mergedHand(each.cards, cards));
  const passed = byOthers.filter(
    (each) => entersFor(state, sheet, each.seat) && cameUnseen(state, sheet, each, firstTapAt),
  );
  const other = twin ?? passed.find((each) => pairs.some((pair) => mergedHand(each.cards, pair)));
  return (
    other && {
      tag: twin ? "twin" : "near-twin",
      hand,
      other: { round: other.round, seat: other.seat },
    }
  );
}

/**
 * Whether another phone's hand came so soon before a tap that its person may not have seen it.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Turn} turn
 * @param {number} tappedAt
 */
function cameUnseen({ arrivals }, sheet, turn, tappedAt) {
  return turnKey(turn) in sheet.changed && Math.abs(tappedAt - arrivals[turnKey(turn)]) < GLANCE_MS;
}

/**
 * Whether cards that were left on another seat are the start of this hand, tapped there by mistake.
 * @param {Draft} left
 * @param {Draft} finished
 * @param {Card[]} cards
 */
function wasBegunAmiss(left, finished, cards) {
  const isThisRound = left.game === finished.game && left.round === finished.round;
  return isThisRound && !left.text && mergedHand(cards, left.cards) !== null;
}

/**
 * The draft that a tap changes, made if need be. A refused hand is opened for mending.
 * @param {State} state
 * @returns {Draft | undefined}
 */
function draftInHand(state) {
  const mode = modeOf(state);
  if (mode.tag === "refused") {
    const hand = refusedHand(mode.question);
    if (hand) mendRequest(state, mode.question.request.id, hand);
    return (hand && state.correction) ?? undefined;
  }
  if (mode.tag !== "entering" && mode.tag !== "correcting") return undefined;
  if (mode.tag === "entering" && !state.drafts.includes(mode.draft)) state.drafts.push(mode.draft);
  mode.draft.firstTapAt ??= state.now;
  mode.draft.tappedAt = state.now;
  return mode.draft;
}
