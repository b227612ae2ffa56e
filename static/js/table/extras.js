// Fetches pages/extras.js: all that the first pad can do without.
import { isOver } from "./rules/sheet.js";
import { page } from "./server.js";

/** @import { dispatch, phone } from "./phone.js" */

const TRY_AGAIN_MS = 3000;
const UNHURRIED_MS = 5000;
let isAsked = false;

/**
 * It waits for a first tap, a result or a quiet moment. No longer: on plain HTTP, nothing can be
 * fetched once the server is out of reach. On HTTPS it notes the table for a day with no signal.
 * @param {typeof phone} own
 * @param {typeof dispatch} tell
 */
export function wantExtras(own, tell) {
  /** @param {number} failures */
  async function load(failures) {
    if (isAsked && !failures) return;
    isAsked = true;
    try {
      // A browser remembers an import that failed, so each try has its own address.
      const { extrasFor } = await import(`../pages/extras.js#${failures}`);
      own.extras = await extrasFor(page, own, tell);
    } catch {
      setTimeout(load, TRY_AGAIN_MS, failures + 1);
    }
    tell({ type: "tick" });
  }

  if (isAsked) return;
  const { club, drafts, outbox, games, showing } = own.state;
  const isInPlay = drafts.length || outbox.length || games[showing].version > page.game.version;
  const showsTheNight = club.night.ended || club.tables.length > 1 || isOver(games[showing]);
  const isTied = document.body.dataset.mode === "tied";
  const isWanted = isInPlay || showsTheNight || isTied || isSecureContext || own.settings.sound;
  setTimeout(load, isWanted ? 0 : UNHURRIED_MS, 0);
}
