// What the server has lost, as after a restore, and how it goes back through the outbox.
import { newGame } from "../../rules/dealing.js";
import { copyOf, fingerprint, handAt, handsOn, lastOf, turnKey } from "../../rules/sheet.js";
import { dropGame } from "../state/following.js";
import {
  forget,
  isBehind,
  isLost,
  lostHands,
  markOf,
  noteLoss,
  sharedVersion,
} from "../state/seen.js";
import { acceptGame, showGame } from "../state/state.js";
import { unsentGames } from "./overlay.js";

/**
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Outline } from "../state/seen.js"
 * @import { State } from "../state/state.js"
 * @import { Move, Request } from "./request.js"
 *
 * @typedef {{ asked: Outline[], games: Sheet[], deleted: string[], lost: string[] }} Comparison
 *   The server's `games` that are not as they were seen, and the ids of those that it lacks.
 */

/** @param {Comparison} comparison */
export function differs({ games, deleted, lost }) {
  return games.length + deleted.length + lost.length > 0;
}

/**
 * @param {State} state
 * @param {Comparison} comparison
 */
export function takeComparison(state, { asked, games, deleted, lost }) {
  for (const { id, mark } of asked) {
    // News of it has come since, which may be later than this.
    if (mark !== (markOf(state.seen[id]) ?? "")) continue;
    const game = games.find((each) => each.id === id);
    if (game) acceptGame(state, game, state.seen[id]?.version);
    else if (deleted.includes(id) || lost.includes(id)) missGame(state, id, lost.includes(id));
  }
}

/**
 * The server does not have the game. One with no hand is worth a question only to its table.
 * @param {State} state
 * @param {string} id
 * @param {boolean} [wasLost] nobody has deleted it
 */
export function missGame(state, id, wasLost) {
  const old = state.seen[id];
  const isInUse = id === state.showing || unsentGames(state).includes(id);
  if (wasLost && old && (handsOn(old).length || isInUse)) noteLoss(state, old);
  else if (!wasLost || old) forget(state, id);
  if (!isLost(state, id)) dropGame(state, id);
}

/**
 * The games go up in the order of their dealing, ahead of all that was entered since.
 * @param {State} state
 */
export function resendLost(state) {
  const lost = [...state.lost].sort((one, other) => timeOf(one) - timeOf(other));
  const requests = lost.flatMap((old, index) => {
    const isDealt = old.id in state.seen || lost.slice(0, index).some((each) => each.id === old.id);
    return movesFor(state, old, isDealt);
  });
  // The cause of a refusal may be among the things that are coming back.
  for (const request of state.outbox) {
    const { doubt } = request;
    if (doubt?.tag === "refused" && !doubt.aside && (doubt.gone || doubt.seat))
      delete request.doubt;
  }
  state.outbox.unshift(...requests);
  state.lost = [];
  if (!state.showing && lost.length) showGame(state, lastOf(lost).id);
}

/** @param {State} state */
export function giveUpLost(state) {
  const { lost } = state;
  state.lost = [];
  for (const { id } of lost) if (!(id in state.seen)) dropGame(state, id);
}

/**
 * The requests that bring a whole sheet to the server. It keeps its id, and so do its players, so
 * that two phones, or a phone and a score sheet, bring one game.
 * @param {State} state
 * @param {Sheet} old
 * @param {boolean} isDealt the server has the game's start
 * @returns {Request[]}
 */
export function movesFor(state, old, isDealt) {
  const { id: game, players, rules, dealer, rounds, left, playedAt } = copyOf(old);
  /** @type {Move[]} */
  const moves = [];
  if (!isDealt) {
    state.games[game] = { ...newGame(game, players, rules, dealer), playedAt };
    const others = [...state.lost, ...Object.values(state.seen)];
    moves.push({
      kind: "deal",
      after: others.find(({ next }) => next === game)?.id ?? "",
      apart: [...state.lost.map(({ id }) => id), ...(old.next ? [old.next] : [])],
      dealtAt: timeOf(old),
      playedAt,
      opening: rounds[0].hands,
      onward: false,
      byName: true,
      hands: [],
    });
  } else if (game in state.seen) state.games[game] = copyOf(state.seen[game]);
  const from = fingerprint(state.games[game]);
  moves.push({ kind: "restore", rules, rounds, left, from, resends: copyOf(old), hands: [] });
  if (old.abandoned) moves.push({ kind: "amend", abandoned: true, hands: [] });
  const stem = `${state.freshId}-${game}-${markOf(old)}`;
  return moves.map((move, index) => ({ ...move, id: `${stem}-${index}`, game }));
}

/**
 * A sheet goes up whole only if the server's has nothing that it lacks. Otherwise its hands go one
 * by one, and one that differs is asked about like any other.
 * @param {State} state
 */
export function fitResends(state) {
  state.outbox = state.outbox.flatMap((request) => {
    if (request.kind !== "restore" || !request.resends || request.doubt) return request;
    if (request !== state.outbox.find(({ game }) => game === request.game)) return request;
    const game = state.games[request.game];
    if (isBehind(game, request.resends)) return { ...request, from: fingerprint(game) };
    return singleMoves(game, request.resends).map((move, index) => ({
      ...move,
      id: `${request.id}-${index}`,
      game: request.game,
    }));
  });
}

/**
 * @param {Sheet} game
 * @param {Sheet} old
 * @returns {Move[]}
 */
function singleMoves(game, old) {
  const shared = sharedVersion(game, old);
  const missing = lostHands(game, old);
  /** @param {number} seat */
  const playerIn = (seat) => game.players[seat - 1].id;
  return old.rounds.flatMap(({ eaten, reason }, index) => {
    const round = index + 1;
    /** @type {Move[]} */
    const moves = [];
    for (const { seat } of old.left?.filter((turn) => turn.round === round) ?? [])
      moves.push({ kind: "left", seat, player: playerIn(seat), gone: true, hands: [] });
    for (const hand of missing.filter((each) => each.round === round)) {
      // Only a hand from before the backup can be one that this phone saw corrected.
      const was = game.changed[turnKey(hand)] <= shared ? handAt(game, hand) : null;
      const addressed = { ...hand, player: playerIn(hand.seat), was, seen: game.version };
      moves.push({ kind: "hands", hands: [addressed] });
    }
    if (eaten && reason === "table" && !game.rounds[index]?.eaten)
      moves.push({ kind: "tie", round, eaten, was: null, hands: [] });
    return moves;
  });
}

/** @param {Sheet} game */
function timeOf({ playedAt = "" }) {
  return Date.parse(playedAt);
}
