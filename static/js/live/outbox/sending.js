// Chooses the next request for the server, and takes in its answer.
//
// A move names the version that it was worked out on, and that version's history. The server stores
// it on no other. So a late or repeated copy does nothing, and what is stored is what the phone showed.
import { isNewcomer } from "../../lib/names.js";
import { isFinal } from "../../lib/requests.js";
import { dealTime } from "../state/clocks.js";
import { isLost, markOf } from "../state/seen.js";
import { acceptGame } from "../state/state.js";
import { dealAnswered } from "./deals.js";
import { errandAnswered, errandCall } from "./errands.js";
import { overlay, unsentGames } from "./overlay.js";
import { confirmSaved, pruneOne } from "./queue.js";
import { isRefused, mayStillLand } from "./request.js";

/**
 * @import { Answer } from "../../lib/requests.js"
 * @import { State } from "../state/state.js"
 * @import { Request } from "./request.js"
 *
 * @typedef {object} Call
 * @property {"move" | "deal" | import("./errands.js").Errand["kind"]} kind
 * @property {string} id its request's
 * @property {string} game
 * @property {number} seen
 * @property {object} [body]
 */

const RETRY_MS = 1500;

/**
 * One at a time, in order. A question holds up the games after it, unless the server has refused.
 * @param {State} state
 * @returns {Call | null}
 */
export function nextCall(state) {
  if (isWaitingForAnswer(state) || Math.abs(state.now - state.failedAt) < RETRY_MS) return null;
  for (const game of unsentGames(state)) {
    // What was entered since may build on what the server has lost.
    if (isLost(state, game)) continue;
    while (pruneOne(state, game));
    const [first] = overlay(state, game).layers;
    if (!first || isRefused(first.request)) continue;
    const { request, result } = first;
    if (result.tag !== "applies" || state.correction?.joins === request.id) break;
    const seen = state.games[game].version;
    request.sentAt = seen;
    if (request.kind === "deal")
      return { kind: "deal", id: request.id, game, seen, body: dealBody(state, request) };
    const body = { seen, mark: markOf(state.games[game]), move: result.move };
    return { kind: "move", id: request.id, game, seen, body };
  }
  return errandCall(state);
}

/**
 * @param {State} state
 * @param {Call} call
 * @param {Answer | null} answer
 */
export function takeAnswer(state, call, answer) {
  const isLatest = state.sending?.id === call.id && state.sending.seen === call.seen;
  if (isLatest) state.sending = null;
  if (!isFinal(answer)) {
    if (isLatest) state.failedAt = state.now;
    return;
  }
  if (!call.game) return errandAnswered(state, call, answer);
  const request = state.outbox.find(({ id }) => id === call.id);
  const { game, saved, detail, seat, nights } = answer.data;
  if (game && call.kind !== "deal") acceptGame(state, game, isLatest ? call.seen : 0);
  if (!request) return;
  if (!game) {
    if (!isLatest) return;
    request.doubt = { tag: "refused", detail, seat, nights, gone: answer.status === 404 };
    delete request.sentAt;
  } else if (call.kind === "deal") dealAnswered(state, request, answer.data);
  else if (saved) confirmSaved(state, request, game.version > call.seen ? [game.version] : []);
}

/**
 * A call that the game has moved past is dead, whether or not its answer ever comes.
 * Any other is waited for, or what takes it back could overtake it.
 * @param {State} state
 */
function isWaitingForAnswer({ sending, outbox, games }) {
  const request = outbox.find(({ id }) => id === sending?.id);
  return (
    (!!sending && sending.kind !== "move") ||
    (!!request && mayStillLand(request, games[request.game]))
  );
}

/**
 * @param {State} state
 * @param {Request & { kind: "deal" }} deal
 */
function dealBody(state, deal) {
  const { game, after, latest, onward, apart, reseated, gone, place, opening } = deal;
  const { waiting = [], others = [] } = deal;
  const tables = [state.games[game], ...others];
  const newcomers = [...tables.flatMap(({ players }) => players), ...waiting].filter(
    (person) => deal.byName || isNewcomer(person),
  );
  // An earlier release stored its deals without faces.
  const faces = newcomers.flatMap(({ id, creature, colour }) =>
    creature ? [[id, [creature, colour]]] : [],
  );
  const [own, ...beside] = tables.map(({ players, rules, dealer }) => ({
    players: players.map(({ id }) => id),
    rules,
    dealer,
  }));
  return {
    ...own,
    key: game,
    ...dealTime(state, deal),
    lost: !!opening,
    moved: own.players.filter((id, index) => state.games[after]?.players[index]?.id !== id),
    newcomers: Object.fromEntries(newcomers.map(({ id, name, guest }) => [id, guest ?? name])),
    faces: Object.fromEntries(faces),
    waiting: waiting.map(({ id }) => id),
    others: beside,
    ...{ after, latest, onward, apart, reseated, gone, place, opening },
  };
}
