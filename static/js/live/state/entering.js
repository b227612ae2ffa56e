// What taps on keys, seats and the tray do to the hand being entered or corrected.
import { overlay, questionIn } from "../outbox/overlay.js";
import { enqueue, withdraw } from "../outbox/queue.js";
import { CARDS_LAID, mergedHand, sameCards, suitOf } from "../../rules/cards.js";
import { handAt, sameTurn, turnKey } from "../../rules/sheet.js";
import { entersFor, openTurns } from "./next_seat.js";
import { GLANCE_MS, begunAt, emptyDraft, modeOf } from "./modes.js";
import { dropRepeatedCards, keyAtRefusal, openRefusal } from "./refusal.js";
import { notify } from "./state.js";

/**
 * @import { Card } from "../../rules/cards.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @import { Hand, Request } from "../outbox/request.js"
 * @import { Marked } from "./refusal.js"
 * @import { Correction, Draft, State } from "./state.js"
 */

/**
 * @param {State} state
 * @param {Card} card
 */
export function tapCard(state, card) {
  const mode = modeOf(state);
  if (mode.tag === "refused" && mode.marked) {
    state.panel = null;
    return keyAtRefusal(state, mode.question, mode.marked, card);
  }
  const draft = draftInHand(state);
  state.panel = null;
  if (!draft) return;
  if (draft.cards.length === CARDS_LAID) {
    // Even one of its own cards begins the hand anew, since people tap a whole hand again.
    draft.cards = [card];
    if (state.correction === draft) state.correction.unsure = true;
  } else if (suitOf(card) && draft.cards.includes(card)) {
    draft.cards = draft.cards.filter((each) => each !== card);
  } else draft.cards.push(card);
  dropText(state, draft);
  dropRepeatedCards(state, draft);
  if (draft.cards.length === CARDS_LAID) finishHand(state, draft, draft.cards);
}

/**
 * @param {State} state
 * @param {number} index
 */
export function takeOut(state, index) {
  return draftInHand(state)?.cards.splice(index, 1) ?? [];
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
  if (mode.tag === "refused" && mode.marked) return openRefusal(state);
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
  const laid = overlay(state);
  const { sheet } = laid;
  const mode = modeOf(state, laid);
  const joins = (state.panel?.tag === "cards" && state.panel.joins) || refusedOver(laid, turn);
  const cards = handAt(sheet, turn);
  const inTray =
    mode.tag === "refused" ? mode.marked?.hand : mode.tag === "correcting" && mode.draft;
  if (inTray && sameTurn(inTray, turn)) return;
  // The round has closed under a thumb, and its person has not seen that the seats are of the next.
  if (bySeat && mode.tag === "entering" && mode.draft.round < turn.round) return;
  cancelCorrection(state);
  state.panel = null;
  if (joins) return mendRequest(state, joins, turn);
  // The next key is meant for this turn, and must not mend the refused hand.
  if (state.refusal) state.refusal.live = null;
  const isAimedAt = !!state.aim && sameTurn(state.aim, turn);
  // A seat that was empty at the last glance was tapped to enter a hand, not to correct one.
  const lookedEmpty = bySeat && !isAimedAt && cameUnseen(state, sheet, turn);
  if (cards && !begunAt(state, turn) && !lookedEmpty) {
    if (isAimedAt) state.aim = null;
    state.correction = {
      ...emptyDraft(sheet, turn),
      cards: [...cards],
      was: cards,
      bySeat,
      unsure: false,
      joins: null,
    };
  } else if (cards || openTurns(sheet).some((open) => sameTurn(open, turn))) {
    const left = state.aim && !isAimedAt && begunAt(state, state.aim);
    if (left) notify(state, { tag: "parked", draft: left });
    state.aim = { round: turn.round, seat: turn.seat, overtaken: !!cards };
    state.result = null;
  }
}

/**
 * The request that is refused because of the hand in this turn.
 * @param {import("../outbox/overlay.js").Overlay} laid
 * @param {Turn} turn
 */
function refusedOver(laid, turn) {
  const { problem, request } = questionIn(laid) ?? {};
  const holders = problem?.tag === "impossible" ? problem.clash.holders : [];
  return holders.some((holder) => sameTurn(holder, turn)) && !request?.undoes && request?.id;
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
 * Puts the keys away, with what was tapped, if they were opened for a seat that has its own phone.
 * @param {State} state
 * @param {Draft} draft
 */
export function cancelHand(state, draft) {
  if (entersFor(state, overlay(state).sheet, draft.seat)) return;
  state.drafts = state.drafts.filter((each) => each !== draft);
  state.aim = null;
}

/** @param {Correction} correction */
export function isUntouched({ joins, text, cards, was }) {
  return !joins && !text && sameCards(cards, was);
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
  state.drafts = state.drafts.filter(
    (each) => each !== draft && !wasBegunAmiss(each, draft, cards ?? []),
  );
  if (state.aim) state.aim.overtaken = false;
  openRefusal(state, enqueue(state, { kind: "hands", hands: [hand] }).id);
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
    return openRefusal(state, refused.id);
  }
  if (sameCards(hand.cards, hand.was)) return;
  const mayBeANewHand = bySeat && unsure && hand.cards;
  // The same hand again, with more suits or fewer, corrects nothing.
  const isRepeat = mayBeANewHand && mergedHand(hand.was ?? [], hand.cards ?? []);
  if (isRepeat) hand.was = null;
  const isDoubtful = mayBeANewHand && !isRepeat && !changesOneCard(state, hand);
  const doubt = isDoubtful ? { tag: /** @type {const} */ ("replace"), hand } : undefined;
  openRefusal(state, enqueue(state, { kind: "hands", hands: [hand], doubt }).id);
}

/**
 * Whether a hand that was tapped anew is plainly the old one with a card put right. Two ranks often
 * recur in the next round, so they show it only while the table is known to be in this one.
 * @param {State} state
 * @param {Hand} hand
 */
function changesOneCard(state, { round, cards, was }) {
  const isOpen = state.linked && openTurns(overlay(state).sheet)[0]?.round === round;
  return (cards ?? []).some((_, changed, all) => {
    const kept = all.filter((_, index) => index !== changed);
    const areTheVeryCards = kept.every((card) => suitOf(card) && was?.includes(card));
    return areTheVeryCards || (isOpen && mergedHand(was ?? [], kept));
  });
}

/**
 * Whether another phone's hand in the open round came so lately that this person may not have seen it.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Turn} turn
 */
function cameUnseen({ arrivals, now }, sheet, turn) {
  const isOpen = turn.round === sheet.rounds.length && openTurns(sheet).length > 0;
  const key = turnKey(turn);
  return isOpen && key in sheet.changed && Math.abs(now - arrivals[key]) < GLANCE_MS;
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
 * The draft that a tap changes, made if need be.
 * @param {State} state
 * @returns {Draft | undefined}
 */
function draftInHand(state) {
  const mode = modeOf(state);
  if (mode.tag === "refused" && mode.marked)
    return reopenHand(state, mode.question.request, mode.marked);
  if (mode.tag !== "entering" && mode.tag !== "correcting") return undefined;
  if (mode.tag === "entering" && !state.drafts.includes(mode.draft)) state.drafts.push(mode.draft);
  mode.draft.tappedAt = state.now;
  return mode.draft;
}

/**
 * Puts a refused hand back in the tray. A new one is then a hand like any that has been begun.
 * @param {State} state
 * @param {Request} request
 * @param {Marked} marked
 */
function reopenHand(state, request, { hand }) {
  if (hand.was || request.hands.length > 1) {
    mendRequest(state, request.id, hand);
    return state.correction ?? undefined;
  }
  const draft = { ...hand, game: request.game, text: "", tappedAt: state.now };
  withdraw(state, [request.id]);
  state.drafts.push(draft);
  state.aim = { round: hand.round, seat: hand.seat };
  return draft;
}
