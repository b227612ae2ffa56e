// The latest games as the server told of them, so that the phone notices when it has lost any.
// `seen` and `lost` are large, so they are replaced and never changed: a step does not copy them.
import { mergedHand, sameCards } from "../../rules/cards.js";
import { difference } from "../../rules/corrections.js";
import {
  copyOf,
  fingerprint,
  handAt,
  handsOn,
  lastOf,
  leftIn,
  turnKey,
} from "../../rules/sheet.js";

/**
 * @import { Card } from "../../rules/cards.js"
 * @import { Kept, State } from "./state.js"
 *
 * @typedef {import("../../rules/sheet.js").Sheet & { marks?: string[] }} Sheet
 *   `marks` has, for each version, a digest of the history that led to it.
 * @typedef {{ id: string, mark: string, next: string | null, names: string[] }} Outline
 */

// More than a table plays in a night.
const GAMES_KEPT = 60;

/**
 * Of the game's version. A game that an earlier release stored has none.
 * @param {Sheet | undefined} game
 */
export function markOf(game) {
  return game?.marks && lastOf(game.marks);
}

/**
 * The last version that two copies of a game have in common.
 * @param {Sheet} one
 * @param {Sheet} other
 */
export function sharedVersion({ marks = [] }, other) {
  return marks.filter((mark, index) => mark === other.marks?.[index]).length;
}

/**
 * Whether neither copy has led to the other.
 * @param {Sheet} one
 * @param {Sheet} other
 */
export function haveParted(one, other) {
  const shorter = Math.min(one.version, other.version);
  return !!one.marks && !!other.marks && sharedVersion(one, other) < shorter;
}

/**
 * What the server is asked to hold against its own games.
 * @param {Pick<Kept, "seen" | "lost">} kept
 * @returns {Outline[]}
 */
export function outlines({ seen, lost }) {
  const games = { ...Object.fromEntries(lost.map((game) => [game.id, game])), ...seen };
  return Object.values(games).map(({ id, next, players }) => ({
    id,
    mark: markOf(seen[id]) ?? "",
    next,
    names: players.map(({ name }) => name),
  }));
}

/**
 * The server has this game. What it shows is not lost, whoever has brought it back.
 * @param {State} state
 * @param {Sheet} game
 */
export function remember(state, game) {
  // An import may rewrite a game, and take that back.
  if (game.imported) return forget(state, game.id);
  if (game.marks && JSON.stringify(game) !== JSON.stringify(state.seen[game.id])) {
    const games = Object.entries({ ...state.seen, [game.id]: copyOf(game) });
    state.seen = Object.fromEntries(games.slice(-GAMES_KEPT));
  }
  keepLost(state, (old) => old.id !== game.id || lacksAny(game, old));
}

/**
 * @param {State} state
 * @param {string} id
 */
export function forget(state, id) {
  unsee(state, id);
  keepLost(state, (old) => old.id !== id);
}

/**
 * The server has gone back on this copy of a game, whose version numbers now mean nothing.
 * @param {State} state
 * @param {Sheet} old
 */
export function noteLoss(state, old) {
  const { id } = old;
  const isKnown = state.lost.some((each) => each.id === id && markOf(each) === markOf(old));
  // A TV has nothing to offer, and nobody to ask.
  if (!isKnown && !old.imported && state.view !== "tv") state.lost = [...state.lost, copyOf(old)];
  unsee(state, id);
  delete state.ownVersions[id];
  for (const request of state.outbox) if (request.game === id) delete request.sentAt;
  state.actions = state.actions.filter(
    (action) => action.game !== id || state.outbox.some((request) => request.id === action.id),
  );
}

/**
 * @param {Pick<Kept, "lost">} kept
 * @param {string} id
 */
export function isLost({ lost }, id) {
  return lost.some((game) => game.id === id);
}

/**
 * The hands of the old copy that the server's lacks, but for those that were changed on purpose.
 * @param {Sheet | undefined} game
 * @param {Sheet} old
 */
export function lostHands(game, old) {
  if (!game) return handsOn(old);
  const shared = sharedVersion(game, old);
  return handsOn(old).filter(
    (hand) => !(old.changed[turnKey(hand)] <= shared) && !covers(handAt(game, hand), hand.cards),
  );
}

/**
 * Whether the old copy can take the place of the server's, and nothing be lost by that.
 * @param {Sheet} game
 * @param {Sheet} old
 */
export function isBehind(game, old) {
  return (
    sharedVersion(game, old) === game.version ||
    (handsOn(game).every((hand) => covers(handAt(old, hand), hand.cards)) &&
      (game.left ?? []).every(({ seat }) => leftIn(old, seat)) &&
      !difference(game, old))
  );
}

/**
 * @param {Sheet} game
 * @param {Sheet} old
 */
function lacksAny(game, old) {
  if (!isBehind(game, old)) return lostHands(game, old).length > 0;
  return fingerprint(game) !== fingerprint(old) || (old.abandoned && !game.abandoned);
}

/**
 * The same hand, with every suit that `cards` has.
 * @param {Card[] | null} hand
 * @param {Card[] | null} cards
 */
function covers(hand, cards) {
  return !!hand && !!cards && sameCards(mergedHand(hand, cards), hand);
}

/**
 * @param {State} state
 * @param {string} id
 */
function unsee(state, id) {
  if (id in state.seen)
    state.seen = Object.fromEntries(Object.entries(state.seen).filter(([each]) => each !== id));
}

/**
 * @param {State} state
 * @param {(old: Sheet) => boolean} stays
 */
function keepLost(state, stays) {
  if (!state.lost.every(stays)) state.lost = state.lost.filter(stays);
}
