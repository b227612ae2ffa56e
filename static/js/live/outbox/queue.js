// Puts requests in the outbox, and takes them out once the server's game shows them.
import { turnKey } from "../../rules/sheet.js";
import { notify } from "../state/state.js";
import { overlay, unsentGames } from "./overlay.js";
import { mayStillLand } from "./request.js";

/**
 * @import { State } from "../state/state.js"
 * @import { Envelope, Move, Request } from "./request.js"
 */

/**
 * Adds to the outbox, and to what Undo can take back.
 * @param {State} state
 * @param {Move & Partial<Envelope>} move
 */
export function enqueue(state, move) {
  /** @type {Request} */
  const request = { id: state.freshId, game: state.showing, ...move };
  if (request.kind === "deal")
    Object.assign(request, { clocks: state.clocks, startedAt: state.startedAt });
  // It may close the round that an unsent hand is waiting on, so it goes before that hand.
  const waiting = overlay(state, request.game).layers.find(
    ({ result }) => result.tag === "blocked" && result.problem.tag === "unplayed",
  );
  if (waiting && !request.undoes)
    state.outbox.splice(state.outbox.indexOf(waiting.request), 0, request);
  else state.outbox.push(request);
  if (!request.undoes) state.actions.push({ id: request.id, game: request.game, inverse: null });
  return request;
}

/**
 * Forgets requests as though they had never been made.
 * @param {State} state
 * @param {string[]} ids
 */
export function withdraw(state, ids) {
  state.outbox = state.outbox.filter(
    ({ id, undoes = "" }) => !ids.includes(id) && !ids.includes(undoes),
  );
  state.actions = state.actions.filter(({ id }) => !ids.includes(id));
}

/**
 * The server's game shows the request.
 * @param {State} state
 * @param {Request} request
 * @param {number[]} versions those that hold it
 */
export function confirmSaved(state, request, versions) {
  state.outbox = state.outbox.filter(({ id }) => id !== request.id);
  state.actions = state.actions.filter(({ id }) => id !== request.undoes);
  state.ownVersions[request.game] = [
    ...new Set([...(state.ownVersions[request.game] ?? []), ...versions]),
  ];
}

/**
 * Takes out what needs no sending, in the game on show and in the one whose turn it is.
 * @param {State} state
 */
export function pruneOutbox(state) {
  while (pruneOne(state, state.showing) || pruneOne(state, unsentGames(state)[0] ?? state.showing));
}

/**
 * @param {State} state
 * @param {string} id
 * @returns {boolean} whether it took any out
 */
export function pruneOne(state, id) {
  const game = state.games[id];
  const { layers } = overlay(state, id);
  if (!layers.length) return false;

  const [{ request, result }] = layers;
  if (result.tag === "done") {
    // If it was never sent, the hand is another phone's, and not for this one to undo.
    if (request.sentAt === undefined) withdraw(state, [request.id]);
    confirmSaved(
      state,
      request,
      request.hands.flatMap((hand) => game.changed[turnKey(hand)] ?? []),
    );
    return true;
  }
  if (result.tag === "blocked" && result.problem.tag === "tie-gone") {
    notify(state, { tag: "tie-gone" });
    withdraw(state, [request.id]);
    return true;
  }
  // An action and its Undo cancel out, if the server can never have the first.
  for (const { request: undo, result: outcome } of layers) {
    const action = state.outbox.find((each) => each.id === undo.undoes);
    if (!action || outcome.tag === "blocked" || mayStillLand(action, game)) continue;
    withdraw(state, [action.id]);
    return true;
  }
  return false;
}
