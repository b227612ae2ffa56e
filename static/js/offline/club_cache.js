// What a phone holds of a club for when the server is out of reach, under "shark:night:ID".
import { clubAddress } from "../lib/addresses.js";
import { ask } from "../lib/requests.js";
import { unsentGames } from "../live/outbox/overlay.js";
import { missGame, resendLost } from "../live/outbox/resend.js";
import { compareSeen } from "../live/sender.js";
import { blankClub, blankNight } from "../live/state/club.js";
import { openUnsent } from "../live/state/state.js";
import { keep, recall, storedKeys } from "../live/storage/browser_storage.js";
import { clubMemory } from "../live/storage/memory.js";
import { isOver } from "../rules/sheet.js";
import { askToKeepStorage } from "./installing.js";

/** @import { Snapshot, State } from "../live/state/state.js" */

const CACHE_VERSION = 2;
// After so long without a word, those who sat at the table have gone.
const SITTING_MS = 3 * 3600 * 1000;

let cached = "";
let hasAskedToKeep = false;

/**
 * @param {string} clubId
 * @returns {Snapshot}
 */
export function cachedSnapshot(clubId) {
  const { version, ...held } = recall(`shark:night:${clubId}`) ?? {};
  /** @type {Snapshot} */
  const snapshot = version === CACHE_VERSION && held.club ? held : fromVersion1(clubId);
  if (Math.abs(Date.now() - Number(snapshot.heardAt)) < SITTING_MS) return snapshot;
  const game = snapshot.game && !isOver(snapshot.game) ? snapshot.game : null;
  return { ...snapshot, game, club: { ...snapshot.club, phones: [] } };
}

/**
 * @param {string} clubId
 * @param {State} state
 */
export function cacheScreen(clubId, { me, isOwner, club, heardAt, games, showing, ...state }) {
  const game = games[showing] ?? null;
  const { clocks } = state;
  const news = [me, isOwner, heardAt, clocks, club.night.date, showing, game?.version];
  const stamp = JSON.stringify(news);
  if (stamp !== cached) cache(clubId, { me, isOwner, club, heardAt, clocks, game });
  cached = stamp;
  if (!state.linked && state.outbox.length && !hasAskedToKeep) {
    hasAskedToKeep = true;
    askToKeepStorage();
  }
}

/**
 * Asks the server for the club, and forgets it if this phone is out.
 * @param {string} clubId
 * @returns {Promise<"member" | "removed" | "unknown">}
 */
export async function refreshCache(clubId) {
  const answer = await ask(clubAddress(clubId, "holdings"));
  if (answer?.status === 200) {
    const { time, ...snapshot } = answer.data;
    const clocks = { server: Date.parse(time), phone: Date.now() };
    cache(clubId, { ...snapshot, heardAt: Date.now(), clocks });
    return "member";
  }
  // The codes tell the app's own refusal from a proxy's.
  if (!["not_found", "forbidden"].includes(answer?.data?.code)) return "unknown";
  return (await leaveClub(clubId)) ? "removed" : "unknown";
}

/**
 * For a phone that is out of the club, perhaps only because it joined after the restored backup.
 * @param {string} clubId
 * @returns {Promise<boolean>} false if the server did not say which
 */
export async function leaveClub(clubId) {
  const memory = clubMemory(clubId);
  const kept = memory.news();
  const comparison = kept && (await compareSeen(clubId, kept));
  if (comparison === null) return false;
  if (kept && comparison?.clubLost) {
    // There is no club to send them to, but as unsent games they can be saved as a sheet.
    const state = openUnsent(clubMemory(clubId).news());
    for (const id of Object.keys(state.seen)) missGame(state, id, true);
    resendLost(state);
    memory.write(state);
  }
  forgetClub(clubId, !!comparison?.rejoin);
  return true;
}

/**
 * Whether it holds what the server has lost, and must join again to offer that.
 * @param {string} clubId
 */
export function mustRejoin(clubId) {
  return !!recall(`shark:night:${clubId}`)?.rejoin;
}

/** The clubs of which anything is stored. */
export function heldClubs() {
  const ids = storedKeys().flatMap(
    (key) => key.match(/^shark:(?:club|night|table):(.+)/)?.[1] ?? [],
  );
  return [...new Set(ids)];
}

/** @param {string} clubId */
export function unsentIn(clubId) {
  return unsentGames(clubMemory(clubId).news() ?? { outbox: [] });
}

/** @param {string} clubId */
export function isRemovedFrom(clubId) {
  return !!recall(`shark:night:${clubId}`)?.removed;
}

/**
 * Leaves only the unsent games and, for a phone that is to `rejoin`, those that it has seen.
 * @param {string} clubId
 */
export function forgetClub(clubId, rejoin = mustRejoin(clubId)) {
  const memory = clubMemory(clubId);
  const kept = memory.news();
  const unsent = unsentIn(clubId);
  for (const kind of ["night", "table", "ending"]) keep(`shark:${kind}:${clubId}`, null);
  if (!rejoin) keep(`shark:seen:${clubId}`, null);
  if (!kept || !(unsent.length || rejoin)) return void keep(`shark:club:${clubId}`, null);
  memory.write({
    ...kept,
    games: Object.fromEntries(unsent.map((id) => [id, kept.games[id]])),
    drafts: kept.drafts.filter(({ game }) => unsent.includes(game)),
    actions: [],
    correction: null,
    errands: [],
    lobby: null,
  });
  keep(`shark:night:${clubId}`, {
    version: CACHE_VERSION,
    removed: true,
    ...(rejoin && { rejoin }),
  });
}

/**
 * @param {string} clubId
 * @param {Snapshot} snapshot
 */
function cache(clubId, snapshot) {
  keep(`shark:night:${clubId}`, { ...snapshot, version: CACHE_VERSION });
  if (recall(`shark:table:${clubId}`)) keep(`shark:table:${clubId}`, null);
}

/**
 * Version 1 had a key of its own, and knew only those who waited.
 * @param {string} clubId
 * @returns {Snapshot}
 */
function fromVersion1(clubId) {
  const {
    me = null,
    club = {},
    game = null,
    roster = [],
    heardAt = 0,
  } = recall(`shark:table:${clubId}`) ?? {};
  const night = { ...blankNight(), ...club.night };
  const { latest = 0, phones = [], waiting = [] } = club;
  const known = { night, latest, phones, here: waiting, regulars: roster };
  return { me, isOwner: false, game, heardAt, club: { ...blankClub(), ...known } };
}
