// Whose cards the next tap enters. The pad leaves a turn only when it is filled, by a person's tap,
// or when the phone's own player has taken a seat over.
import { mergedHand } from "../rules/cards.js";
import {
  finalRound,
  handAt,
  isOver,
  lastOf,
  placeOf,
  sameTurn,
  staying,
  waitingFor,
} from "../rules/sheet.js";
import { begunAt, isBusy } from "./modes.js";
import { notify } from "./state.js";

/**
 * @import { Overlay } from "../outbox/overlay.js"
 * @import { Sheet, Turn } from "../rules/sheet.js"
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
 * Whether the pad goes to that seat by itself.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function entersFor(state, sheet, seat) {
  return (
    [0, seat].includes(ownSeat(state, sheet)) ||
    !state.club.phones.includes(sheet.players[seat - 1].id)
  );
}

/**
 * Whether a hand can still go there, and this phone has sent none.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Turn} turn
 */
export function isOpenTurn(state, sheet, turn) {
  const sent = state.outbox.filter(({ game }) => game === sheet.id).flatMap(({ hands }) => hands);
  const isOnItsWay = lastOf(sent.filter((hand) => sameTurn(hand, turn)))?.cards;
  return isStillToPlay(sheet, turn) && !handAt(sheet, turn) && !isOnItsWay;
}

/**
 * @param {State} state
 * @param {Overlay} laid
 */
export function takeAim(state, { sheet }) {
  state.drafts = state.drafts.filter((draft) => draft.cards.length || draft.text);
  if (isBusy(state)) return;
  for (const draft of state.drafts.filter(({ game }) => game === sheet.id)) {
    const isAimedAt = state.aim && sameTurn(state.aim, draft);
    const isMoot = !isStillToPlay(sheet, draft) || (!isAimedAt && handAt(sheet, draft));
    if (isMoot) dropDraft(state, sheet, draft);
  }
  const { aim } = state;
  const isHeld = aim && (aim.chosen || begunAt(state, aim)) && isStillToPlay(sheet, aim);
  const own = ownSeat(state, sheet);
  if (isHeld || (aim && (!own || aim.own === own) && isOpenTurn(state, sheet, aim))) return;
  const next = nextTurn(state, sheet);
  state.aim = next ? { ...next, chosen: false, own } : null;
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
 * @param {Sheet} sheet
 * @param {Turn} turn
 */
function isStillToPlay(sheet, { round, seat }) {
  const isAhead = round >= sheet.rounds.length && round <= finalRound(sheet);
  return isAhead && staying(lastOf(sheet.rounds)).includes(seat) && !placeOf(sheet, seat);
}

/**
 * The phone's own seat; else one with no phone of its own; else its own hand of a later round.
 * @param {State} state
 * @param {Sheet} sheet
 * @returns {Turn | undefined}
 */
function nextTurn(state, sheet) {
  if (isOver(sheet)) return undefined;
  const own = ownSeat(state, sheet);
  const now = waitingFor(lastOf(sheet.rounds)).map((seat) => ({
    round: sheet.rounds.length,
    seat,
  }));
  const candidates = [
    ...now.filter(({ seat }) => seat === own),
    ...now.filter(({ seat }) => !state.club.phones.includes(sheet.players[seat - 1].id)),
    // A phone with no seat is there to enter for others.
    ...(own ? sheet.players.map((_, index) => ({ round: index + 1, seat: own })) : now),
  ];
  return candidates.find((turn) => isOpenTurn(state, sheet, turn));
}
