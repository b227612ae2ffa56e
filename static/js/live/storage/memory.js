// What the browser keeps of a club's table, under "shark:club:ID" and "shark:seen:ID".
// docs/formats.md describes it.
import { nothingKept } from "../state/state.js";
import { keep, recall, storedText } from "./browser_storage.js";
import { askAboutLaterRounds } from "./later_rounds.js";

/** @import { Kept } from "../state/state.js" */

// A tab of release 1.1 may still be open, and would write over a version that it does not know.
const MEMORY_VERSION = 2;
const MEMORY_REVISION = 4;
const SEEN_VERSION = 1;

/**
 * All the tabs of a browser share it, so each reads it again before it changes anything.
 * @param {string} clubId
 */
export function clubMemory(clubId) {
  const key = `shark:club:${clubId}`;
  /** @type {string | null} */
  let known = null;
  // What this page last had stored, before any other tab wrote.
  let own = "{}";
  const seenMemory = seenGamesMemory(clubId);
  return {
    /** @returns {Kept | undefined} what is stored, unless this page has read or written just that */
    news() {
      const text = storedText(key);
      if (!seenMemory.refresh() && text === known) return undefined;
      known = text;
      const { version, revision, ...stored } = recall(key) ?? {};
      if (version !== MEMORY_VERSION) return undefined;
      // A tab of release 1.1 leaves out what it does not know.
      const { errands = [], lobby = null, claimQuestion = null, outbox } = JSON.parse(own);
      const kept = {
        ...nothingKept(),
        errands,
        lobby,
        claimQuestion,
        ...stored,
        ...seenMemory.games,
      };
      // `End the night` had a key of its own.
      const { date } = recall(`shark:ending:${clubId}`) ?? {};
      if (date && !(revision >= 2))
        kept.errands.push({ id: "ending", kind: "night", date, said: { word: true } });
      if (!revision) {
        for (const request of kept.outbox) {
          // A 1.1 page that was open through the upgrade had all its requests refused.
          if (request.doubt?.tag === "refused") delete request.doubt;
          // It did not note which games it knew of, and none of those is to be taken for this one.
          if (request.kind === "deal") request.latest ??= Number.MAX_SAFE_INTEGER;
        }
        // Once this page has begun to send, its own hands would look overtaken.
        if (!outbox) askAboutLaterRounds(kept);
      }
      return kept;
    },
    /** @param {Kept} state */
    write({ games, ownVersions, outbox, actions, drafts, correction, ...state }) {
      seenMemory.write(state);
      const kept = {
        version: MEMORY_VERSION,
        revision: MEMORY_REVISION,
        games,
        ownVersions,
        outbox,
        actions,
        drafts,
        correction,
        errands: state.errands,
        lobby: state.lobby,
        claimQuestion: state.claimQuestion,
        gapTold: state.gapTold,
      };
      const text = JSON.stringify(kept);
      // Each tab keeps the game that it shows, so two would answer each other's writes for ever.
      if (text !== known && (text !== own || !known)) {
        if (!keep(key, kept)) return false;
        known = text;
        if (storedText(`shark:ending:${clubId}`)) keep(`shark:ending:${clubId}`, null);
      }
      own = text;
      return true;
    },
  };
}

/**
 * These have a key of their own, since they are large and no tap changes them.
 * @param {string} clubId
 */
function seenGamesMemory(clubId) {
  const key = `shark:seen:${clubId}`;
  /** @type {string | null} */
  let known = null;
  return {
    /** @type {Pick<Kept, "seen" | "lost">} */
    games: { seen: {}, lost: [] },
    /** Whether another page has written since. */
    refresh() {
      const text = storedText(key);
      if (text === known) return false;
      known = text;
      const { version, seen, lost } = recall(key) ?? {};
      this.games = version === SEEN_VERSION ? { seen, lost } : { seen: {}, lost: [] };
      return true;
    },
    /** @param {Pick<Kept, "seen" | "lost">} kept */
    write({ seen, lost }) {
      if (seen === this.games.seen && lost === this.games.lost) return;
      this.games = { seen, lost };
      const hasAny = Object.keys(seen).length + lost.length > 0;
      keep(key, hasAny && { version: SEEN_VERSION, seen, lost });
      known = storedText(key);
    },
  };
}
