// What a phone holds of its clubs besides the outbox, under "shark:table:ID", and what it has yet to send.
import { ask } from "../../lib/requests.js";
import { keep, recall, storedKeys } from "../../live/storage/browser_storage.js";
import { clubMemory } from "../../live/storage/memory.js";

/**
 * @import { Player, Sheet } from "../../rules/sheet.js"
 * @import { Club, Kept } from "../../live/state/state.js"
 *
 * @typedef {object} Holdings
 * @property {string | null} me
 * @property {Club} club
 * @property {Sheet | null} game the one last on show
 * @property {Player[]} roster
 * @property {Record<string, string>} urls
 * @property {number} heardAt when the server last told of `club`
 * @property {import("./seats.js").Seating | null} seating one that was begun and not dealt
 * @property {boolean} removed the server no longer knows this phone in the club
 */

const HOLDINGS_VERSION = 1;

/**
 * @param {string} clubId
 * @returns {Partial<Holdings>}
 */
export function holdingsOf(clubId) {
  const { version, ...held } = recall(`shark:table:${clubId}`) ?? {};
  return version === HOLDINGS_VERSION ? held : {};
}

/**
 * @param {string} clubId
 * @param {Partial<Holdings>} changes
 */
export function hold(clubId, changes) {
  keep(`shark:table:${clubId}`, { ...holdingsOf(clubId), ...changes, version: HOLDINGS_VERSION });
}

/** The clubs of which anything is stored. */
export function heldClubs() {
  const ids = storedKeys().flatMap((key) => key.match(/^shark:(?:club|table):(.+)/)?.[1] ?? []);
  return [...new Set(ids)];
}

/** @param {string} clubId */
export function unsentIn(clubId) {
  return [
    ...new Set(
      clubMemory(clubId)
        .news()
        ?.outbox.map((request) => request.game),
    ),
  ];
}

/**
 * Asks the server for the club, and forgets it if this phone is out.
 * @param {string} clubId
 * @param {string} address
 * @param {boolean} atTable then the page itself knows better which game is on show
 * @returns {Promise<"member" | "removed" | "unknown">}
 */
export async function refreshHoldings(clubId, address, atTable) {
  const answer = await ask(address);
  if (answer?.status === 200) {
    const { me, roster, urls, game, club } = answer.data;
    hold(clubId, { me, roster, urls, removed: false });
    if (!atTable) hold(clubId, { club, heardAt: Date.now() });
    if (!atTable && !unsentIn(clubId).length) hold(clubId, { game });
    return "member";
  }
  // The codes tell the app's own refusal from a proxy's.
  if (!["not_found", "forbidden"].includes(answer?.data?.code)) return "unknown";
  forgetClub(clubId);
  return "removed";
}

/**
 * Leaves only the unsent games.
 * @param {string} clubId
 */
export function forgetClub(clubId) {
  const memory = clubMemory(clubId);
  const kept = memory.news();
  keep(`shark:table:${clubId}`, null);
  keep(`shark:ending:${clubId}`, null);
  if (!kept?.outbox.length) {
    keep(`shark:club:${clubId}`, null);
    return;
  }
  const unsent = unsentIn(clubId);
  const games = Object.fromEntries(unsent.map((id) => [id, kept.games[id]]));
  const drafts = kept.drafts.filter(({ game }) => unsent.includes(game));
  memory.write({ ...kept, games, drafts, actions: [], correction: null });
  hold(clubId, { removed: true });
}

/**
 * The game that the table would open on: the one asked for, else the last on show, else the last unsent.
 * @param {string} clubId
 * @param {string} [asked]
 * @returns {Sheet | undefined}
 */
export function heldGame(clubId, asked) {
  const games = { ...clubMemory(clubId).news()?.games };
  const { game } = holdingsOf(clubId);
  if (game && !(games[game.id]?.version >= game.version)) games[game.id] = game;
  const unsent = unsentIn(clubId);
  const candidates = [asked, game?.id, ...unsent.reverse()].flatMap((id) => games[id ?? ""] ?? []);
  // A game that the phone dealt goes by another id once it has been sent.
  return candidates.find(({ id, version }) => version || unsent.includes(id));
}
