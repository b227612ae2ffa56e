// When another phone brings the pad up, a thumb may be on its way to a button that has just gone.
import { gettext } from "../../lib/words.js";

const SHIELD_MS = 1200;
const WITH_BUTTONS = ["over", "result", "tied", "waiting"];

/** @returns {(byTap: boolean) => void} to call after each drawing */
export function keysShield() {
  let lastMode = document.body.dataset.mode ?? "";
  return (byTap) => {
    const mode = document.body.dataset.mode ?? "";
    if (!byTap && mode === "entering" && WITH_BUTTONS.includes(lastMode)) coverLowestKeys();
    lastMode = mode;
  };
}

function coverLowestKeys() {
  const shield = document.createElement("p");
  shield.className = "shield";
  shield.setAttribute("aria-hidden", "true");
  shield.textContent = gettext("Another phone was quicker");
  document.body.append(shield);
  setTimeout(() => shield.remove(), SHIELD_MS);
}
