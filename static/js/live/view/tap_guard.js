// When the keys come or go under a thumb, its next tap is meant for what was there before.
import { gettext } from "../../lib/gettext.js";
import { hasKeys } from "../state/modes.js";

/** @import { Mode } from "../state/modes.js" */

const KEYS_CAME_MS = 1200;
const KEYS_WENT_MS = 800;

/**
 * @param {Mode} before
 * @param {Mode} after
 * @param {boolean} isExpected this person's tap has brought it about, and they have stopped tapping
 */
export function shieldChange(before, after, isExpected) {
  if (hasKeys(before) === hasKeys(after)) return;
  document.querySelector(".shield")?.remove();
  // Those who wait in the lobby are not in the middle of tapping.
  if (isExpected || before.tag === "arrived" || before.tag === "name") return;
  const shield = document.createElement("p");
  shield.className = hasKeys(after) ? "shield over-keys" : "shield";
  shield.setAttribute("aria-hidden", "true");
  if (hasKeys(after) && before.tag !== "night")
    shield.textContent =
      ["over", "lobby", "face"].includes(before.tag) && after.tag === "entering"
        ? gettext("Another phone has just started a game.")
        : gettext("Another phone was quicker");
  document.body.append(shield);
  setTimeout(() => shield.remove(), hasKeys(after) ? KEYS_CAME_MS : KEYS_WENT_MS);
}
