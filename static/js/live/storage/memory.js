// What the browser keeps of a club's table, under "shark:club:ID". docs/formats.md describes it.
import { nothingKept } from "../state/state.js";
import { keep, recall, storedText } from "./browser_storage.js";
import { askAboutLaterRounds } from "./later_rounds.js";

/** @import { Kept } from "../state/state.js" */

// A tab of release 1.1 may still be open, and would write over a version that it does not know.
const MEMORY_VERSION = 2;
const MEMORY_REVISION = 2;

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
  return {
    /** @returns {Kept | undefined} what is stored, unless this page has read or written just that */
    news() {
      const text = storedText(key);
      if (text === known) return undefined;
      known = text;
      const { version, revision, ...stored } = recall(key) ?? {};
      if (version !== MEMORY_VERSION) return undefined;
      // A tab of release 1.1 leaves out what it does not know.
      const { errands = [], lobby = null, claimQuestion = null, outbox } = JSON.parse(own);
      const kept = { ...nothingKept(), errands, lobby, claimQuestion, ...stored };
      // `End the night` had a key of its own.
      const { date } = recall(`shark:ending:${clubId}`) ?? {};
      if (date && revision !== MEMORY_REVISION)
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
