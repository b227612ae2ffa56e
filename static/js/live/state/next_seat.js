// Whose cards the keys take. People tap without reading, so the pad goes only where they expect it:
// it opens on the phone's usual seat, and after an accepted hand it goes on round the table.
// Wherever else it would have to go, the keys go away instead.
import { questionIn } from "../outbox/overlay.js";
import { mergedHand } from "../../rules/cards.js";
import {
  handAt,
  handsOn,
  lastOf,
  placeOf,
  sameTurn,
  staying,
  turnKey,
  waitingFor,
} from "../../rules/sheet.js";
import { begunAt, isBusy } from "./modes.js";
import { notify } from "./state.js";

/**
 * @import { Overlay } from "../outbox/overlay.js"
 * @import { Request } from "../outbox/request.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @import { Draft, State } from "./state.js"
 */

/**
 * 0 for a phone with no seat in this game.
 * @param {State} state
 * @param {Sheet} sheet
 */
export function ownSeat(state, sheet) {
  return sheet.players.findIndex(({ id }) => id === state.me) + 1;
}

/**
 * The turns that the open round still waits for.
 * @param {Sheet} sheet
 */
export function openTurns(sheet) {
  return waitingFor(lastOf(sheet.rounds)).map((seat) => ({ round: sheet.rounds.length, seat }));
}

/**
 * The seat with which this phone begins the open round, or none if it only watches.
 * With no seat of its own that is the first with no phone, for a player only if they entered it last.
 * @param {State} state
 * @param {Sheet} sheet
 */
export function usualSeat(state, sheet) {
  const seats = staying(lastOf(sheet.rounds));
  const own = ownSeat(state, sheet);
  if (seats.includes(own)) return own;
  const seat = seats.find((each) => entersFor(state, sheet, each));
  const keepsScore = seat && wasEnteredHere(sheet, { round: sheet.rounds.length - 1, seat });
  return !state.me || keepsScore ? seat : undefined;
}

/**
 * Where the pad opens in a new round or game: at a hand that was begun, or else at the usual seat.
 * @param {State} state
 * @param {Sheet} sheet
 * @returns {Turn | null}
 */
export function firstTurn(state, sheet) {
  const [begun] = state.drafts
    .filter((draft) => draft.game === sheet.id && isInOpenRound(sheet, draft))
    .sort((one, other) => other.tappedAt - one.tappedAt);
  if (begun) return { round: begun.round, seat: begun.seat };
  const seat = usualSeat(state, sheet);
  return seat ? turnFrom(state, sheet, seat) : null;
}

/**
 * The same on a page that has just loaded, where a phone with no name takes up any hand.
 * @param {State} state
 * @param {Sheet} sheet
 */
export function turnOnLoad(state, sheet) {
  const spare = state.me
    ? []
    : openTurns(sheet).filter(({ seat }) => entersFor(state, sheet, seat));
  return firstTurn(state, sheet) ?? spare[0] ?? null;
}

/**
 * Keeps the pad where it is, for as long as a hand can go there.
 * @param {State} state
 * @param {Overlay} laid
 * @param {Sheet | null} tappedOn the sheet before this person's tap; null for news
 */
export function followHand(state, laid, tappedOn) {
  const { sheet } = laid;
  const takenBack = tappedOn && openTurns(sheet).find((turn) => handAt(tappedOn, turn));
  if (takenBack) state.aim = takenBack;
  const { aim } = state;
  if (!aim || isBusy(state)) return;
  if (!isInOpenRound(sheet, aim)) {
    const wentHome = tappedOn && aim.round === sheet.rounds.length;
    state.aim = wentHome ? turnFrom(state, sheet, aim.seat) : null;
  } else if (handAt(sheet, aim)) {
    if (begunAt(state, aim)) aim.overtaken = true;
    const isAskedAbout = questionIn(laid)?.request.hands.some((hand) => sameTurn(hand, aim));
    if (aim.overtaken || isAskedAbout) return;
    state.aim = tappedOn && turnFrom(state, sheet, aim.seat + 1);
  }
}

/**
 * A new hand that is given up leaves the pad on its turn, if that is still open.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Request} request
 */
export function returnToHand(state, sheet, { hands }) {
  const hand = hands.find(({ was }) => !was);
  if (hand) state.aim = openTurns(sheet).find((turn) => sameTurn(turn, hand)) ?? null;
}

/**
 * Gives up the hands that were begun where none can go any more. One whose round was closed and
 * has been opened again waits for that round.
 * @param {State} state
 * @param {Sheet} sheet
 */
export function dropMootDrafts(state, sheet) {
  state.drafts = state.drafts.filter((draft) => draft.cards.length || draft.text);
  if (isBusy(state)) return;
  for (const draft of state.drafts.filter(({ game }) => game === sheet.id)) {
    const isOut = !isInOpenRound(sheet, { ...draft, round: sheet.rounds.length });
    const isTaken = handAt(sheet, draft) && !(state.aim && sameTurn(state.aim, draft));
    if (isOut || isTaken || draft.round < sheet.rounds.length) dropDraft(state, sheet, draft);
  }
}

/**
 * Gives up a hand that was never finished, and says so unless the sheet has those cards.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Draft} draft
 */
export function dropDraft(state, sheet, draft) {
  state.drafts = state.drafts.filter((each) => each !== draft);
  const held = handAt(sheet, draft);
  if (draft.text || !held || !mergedHand(held, draft.cards))
    notify(state, { tag: "dropped", draft });
}

/**
 * Round the table from a seat on, past the hands that this phone has entered and no others.
 * Someone who has not seen the pad pass a seat would tap that seat's cards into the next.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {number} first
 * @returns {Turn | null}
 */
function turnFrom(state, sheet, first) {
  const round = sheet.rounds.length;
  const seats = staying(lastOf(sheet.rounds));
  const inOrder = [...seats.filter((seat) => seat >= first), ...seats];
  const next = inOrder.find((seat) => !wasEnteredHere(sheet, { round, seat }));
  const turn = openTurns(sheet).find(({ seat }) => seat === next);
  if (!turn || !entersFor(state, sheet, turn.seat)) return null;
  return turn.seat === ownSeat(state, sheet) || !leavesOthers(state, sheet) ? turn : null;
}

/**
 * Whether this player leaves those with no phone to a shared one, such as a host's who never said
 * who they are. That ends when they choose to enter another's hand.
 * @param {State} state
 * @param {Sheet} sheet
 */
function leavesOthers(state, sheet) {
  if (!state.me || !state.club.sharedPhone) return false;
  const own = ownSeat(state, sheet);
  return !handsOn(sheet).some((turn) => turn.seat !== own && wasEnteredHere(sheet, turn));
}

/**
 * The phone's own seat, or one with no phone.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function entersFor(state, sheet, seat) {
  const { id } = sheet.players[seat - 1];
  return id === state.me || !state.club.phones.includes(id);
}

/**
 * @param {Sheet} sheet
 * @param {Turn} turn
 */
function wasEnteredHere(sheet, turn) {
  return !!handAt(sheet, turn) && !(turnKey(turn) in sheet.changed);
}

/**
 * @param {Sheet} sheet
 * @param {Turn} turn
 */
function isInOpenRound(sheet, { round, seat }) {
  const isIn = staying(lastOf(sheet.rounds)).includes(seat) && !placeOf(sheet, seat);
  return isIn && round === sheet.rounds.length;
}
