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
  return {
    /** @returns {Kept | undefined} what is stored, unless this page has read or written just that */
    news() {
      const text = storedText(key);
      if (text === known) return undefined;
      known = text;
      const { version, revision, ...stored } = recall(key) ?? {};
      if (version !== MEMORY_VERSION) return undefined;
      const kept = { ...nothingKept(), ...stored };
      // `End the night` had a key of its own.
      const { date } = recall(`shark:ending:${clubId}`) ?? {};
      if (date && revision !== MEMORY_REVISION)
        kept.errands.push({ id: "ending", kind: "night", date, said: { word: true } });
      if (!revision) {
        // A 1.1 page that was open through the upgrade had all its requests refused.
        for (const request of kept.outbox)
          if (request.doubt?.tag === "refused") delete request.doubt;
        askAboutLaterRounds(kept);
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
      if (text === known) return true;
      const isKept = keep(key, kept);
      if (isKept) known = text;
      if (isKept && storedText(`shark:ending:${clubId}`)) keep(`shark:ending:${clubId}`, null);
      return isKept;
    },
  };
}
