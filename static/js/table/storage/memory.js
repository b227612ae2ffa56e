// What the browser keeps of a club's table, under "shark:club:ID". docs/formats.md describes it.

/** @import { Kept } from "../state/state.js" */

const MEMORY_VERSION = 2;

/**
 * Null also when storage is blocked.
 * @param {string} key
 */
function storedText(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @returns {any} null if there is nothing that can be read
 */
export function recall(key) {
  try {
    return JSON.parse(storedText(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value one that is not true removes the key
 * @returns {boolean} false with storage blocked or full, when things last only as long as the page
 */
export function keep(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/**
 * All the tabs of a browser share it, so each reads it again before it changes anything.
 * @param {string} clubId
 */
export function clubMemory(clubId) {
  const key = `shark:club:${clubId}`;
  /** @type {string | null} */
  let known = null;
  return {
    /** @returns {Kept | undefined} what is stored, unless this page has read or written just that */
    news() {
      const text = storedText(key);
      if (text === known) return undefined;
      known = text;
      const { version, ...kept } = recall(key) ?? {};
      return version === MEMORY_VERSION ? kept : undefined;
    },
    /** @param {Kept} state */
    write({ games, ownVersions, outbox, actions, drafts, correction }) {
      const kept = {
        version: MEMORY_VERSION,
        games,
        ownVersions,
        outbox,
        actions,
        drafts,
        correction,
      };
      const text = JSON.stringify(kept);
      if (text === known) return true;
      const isKept = keep(key, kept);
      if (isKept) known = text;
      return isKept;
    },
  };
}

/** The games for which the first release left something: see first_release.js. */
export function firstReleaseGames() {
  try {
    return Object.keys(localStorage).flatMap(
      (key) => key.match(/^shark:([0-9a-f]{15})$/)?.[1] ?? [],
    );
  } catch {
    return [];
  }
}
