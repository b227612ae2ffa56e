// The table's state for a page that shows no game.
import { openTable } from "../../live/state/state.js";
import { clubMemory } from "../../live/storage/memory.js";

/**
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Club, State } from "../../live/state/state.js"
 */

/**
 * Null when nothing is unsent, unless there is a `game` to open on.
 * @param {string} clubId
 * @param {Sheet} [game]
 * @returns {State | null}
 */
export function storedTable(clubId, game) {
  const kept = clubMemory(clubId).news();
  const last = game ?? kept?.games[kept.outbox[kept.outbox.length - 1]?.game];
  if (!last) return null;
  // The outbox can do without the club.
  const state = openTable({ me: null, club: /** @type {Club} */ ({}), game: last }, kept);
  state.now = Date.now();
  return state;
}

/**
 * Reads, changes and writes in one go, as another tab may be at the same outbox.
 * @template T
 * @param {string} clubId
 * @param {(state: State) => T} change
 * @param {Sheet} [game]
 */
export function changeStored(clubId, change, game) {
  const state = storedTable(clubId, game);
  if (!state) return undefined;
  const result = change(state);
  clubMemory(clubId).write(state);
  return result;
}
