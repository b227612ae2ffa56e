// Undo: takes back the last card, or else the whole of this phone's last action in the game.
import { takeBackDeal } from "../outbox/deals.js";
import { overlay } from "../outbox/overlay.js";
import { enqueue, withdraw } from "../outbox/queue.js";
import { sameCards } from "../../rules/cards.js";
import { difference, review } from "../../rules/corrections.js";
import { eatenSeats, fingerprint, handAt, handsOn, lastOf, turnKey } from "../../rules/sheet.js";
import { returnToHand } from "./next_seat.js";
import { cancelCorrection, dropText, takeOut } from "./entering.js";
import { modeOf } from "./modes.js";
import { notify } from "./state.js";

/**
 * @import { Overlay } from "../outbox/overlay.js"
 * @import { Hand, Request } from "../outbox/request.js"
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Action, State } from "./state.js"
 */

/** @param {State} state */
export function undo(state) {
  const laid = overlay(state);
  const mode = modeOf(state, laid);
  state.panel = null;
  if (mode.tag === "correcting" || mode.tag === "entering") {
    const { draft } = mode;
    const isBegun = draft.text || (draft.cards.length && !sameCards(draft.cards, draft.was));
    if (isBegun) {
      if (draft.text) dropText(state, draft);
      else notify(state, { tag: "removed", cards: draft.cards.splice(-1) });
      draft.tappedAt = state.now;
      return;
    }
    if (mode.tag === "correcting") return cancelCorrection(state);
  }
  if (mode.tag === "refused" && mode.marked)
    return notify(state, { tag: "removed", cards: takeOut(state, mode.marked.at) });

  const undone = state.outbox.map(({ undoes }) => undoes);
  const action = lastOf(
    state.actions.filter(({ id, game }) => game === state.showing && !undone.includes(id)),
  );
  const layer = laid.layers.find(({ request }) => request.id === action?.id);
  if (action?.inverse?.kind === "undeal") takeBackDeal(state, action.inverse);
  else if (layer?.result.tag === "blocked" && layer.request.kind !== "deal")
    takeBackBlocked(state, laid.sheet, layer.request);
  else if (action?.inverse) enqueue(state, { ...action.inverse, undoes: action.id });
  else notify(state, { tag: "nothing-to-undo" });
}

/**
 * Notes how each unsent action would be undone, and says what an Undo has taken back.
 * @param {State} state
 * @param {Overlay} laid
 */
export function noteActions(state, { layers }) {
  for (const { request, before, result } of layers) {
    if (result.tag === "blocked") continue;
    const action = state.actions.find(({ id }) => id === request.id);
    if (action && result.tag === "applies")
      action.inverse = inverseOf(request, before, result.sheet);
    if (request.undoes && !request.told) tellUndone(state, request);
  }
}

/**
 * A request that is not on the sheet has no result to preview.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Request} request
 */
function takeBackBlocked(state, sheet, request) {
  withdraw(state, [request.id]);
  if (request.undoes) return;
  returnToHand(state, sheet, request);
  const hands = request.hands.map((hand) => ({ ...hand, cards: hand.was, was: hand.cards }));
  tellUndone(state, { ...request, hands });
}

/**
 * @param {State} state
 * @param {Request} request
 */
function tellUndone(state, request) {
  request.told = true;
  notify(state, { tag: "undone", move: request });
}

/**
 * @param {Request} request
 * @param {Sheet} before
 * @param {Sheet} after
 * @returns {Action["inverse"]}
 */
function inverseOf(request, before, after) {
  if (request.kind === "undeal") return null;
  if (request.kind === "deal")
    return { kind: "undeal", key: request.game, after: request.after, hands: [] };
  const rulesChanged = fingerprint({ ...after, rules: before.rules }) !== fingerprint(after);
  const rules = rulesChanged ? before.rules : undefined;
  if (request.kind === "amend")
    return { kind: "amend", rules, abandoned: before.abandoned, hands: [] };

  const hands = handsBack(before, after);
  const open = eatenSeats(before).length + 1;
  const reopens = eatenSeats(after).length >= open && !difference(before, after) ? open : undefined;
  if (request.kind === "left" && request.gone) {
    return {
      kind: "left",
      seat: request.seat,
      player: request.player,
      gone: false,
      hands,
      reopens,
    };
  }
  const canBeEntered = hands.every(({ round, seat }) =>
    after.rounds[round - 1]?.seats.includes(seat),
  );
  const undone =
    canBeEntered && hands.length ? review({ ...after, rules: before.rules }, hands, null) : null;
  // Changing only those hands leaves alone what other phones have entered since.
  if (undone && fingerprint(undone.sheet) === fingerprint(before))
    return { kind: "hands", hands, rules, reopens };
  const { rounds, left } = before;
  return {
    kind: "restore",
    hands,
    rules: before.rules,
    rounds,
    left,
    from: fingerprint(after),
    reopens,
  };
}

/**
 * Each hand that differs, as it would be sent to put it back.
 * @param {Sheet} before
 * @param {Sheet} after
 * @returns {Hand[]}
 */
function handsBack(before, after) {
  const turns = new Map(
    [...handsOn(before), ...handsOn(after)].map((turn) => [turnKey(turn), turn]),
  );
  const hands = [...turns.values()].map(({ round, seat }) => ({
    round,
    seat,
    player: after.players[seat - 1].id,
    seen: after.version,
    cards: handAt(before, { round, seat }),
    was: handAt(after, { round, seat }),
  }));
  return hands.filter(({ cards, was }) => !sameCards(cards, was));
}
