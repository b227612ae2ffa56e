// The pages that the service worker shows for Home and for those that need the server.
import { find } from "../lib/dom.js";
import { tendMenu } from "../lib/menu.js";
import { ask } from "../lib/requests.js";
import { heldGame, holdingsOf, unsentIn } from "../table/away/holdings.js";
import { storedTable } from "../table/away/stored_table.js";
import { overlay, questionIn } from "../live/outbox/overlay.js";
import { isOver } from "../rules/sheet.js";
import { restoreStorage } from "../live/storage/browser_storage.js";

const RETRY_MS = 2000;
const clubId = document.documentElement.dataset.club ?? "";

function offerHeldGame() {
  const state = storedTable(clubId, heldGame(clubId));
  if (!state || !find("#held")) return;
  const isRunning = !isOver(overlay(state).sheet);
  find("#held").hidden = false;
  find("#held").classList.toggle("primary", isRunning);
  find("#start").classList.toggle("primary", !isRunning);
}

/** The real page should count the games that are on their way up. */
function isSending() {
  const state = storedTable(clubId);
  return !!state && !holdingsOf(clubId).removed && !questionIn(overlay(state, unsentIn(clubId)[0]));
}

async function giveWayToServer() {
  const home = /** @type {HTMLAnchorElement} */ (find(".to-home")).href;
  const isBack =
    !document.hidden && !isSending() && (await ask(new URL(`clubs/${clubId}/holdings`, home).href));
  if (!isBack) setTimeout(giveWayToServer, RETRY_MS);
  // At its own address, it stands for a form that could not be sent.
  else if (location.pathname.includes("/away/")) location.replace(home);
  else location.reload();
}

tendMenu();
restoreStorage().then(offerHeldGame);
setTimeout(giveWayToServer, RETRY_MS);
