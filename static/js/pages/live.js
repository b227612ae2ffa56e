// The live page: takes over from the plain one that the server drew.
import { appAddress } from "../lib/addresses.js";
import { tendMenu } from "../lib/menu.js";
import { isSupported } from "../lib/support.js";
import { stayInTouch } from "../live/connection.js";
import { boxes, takeInput, typeIn } from "../live/input.js";
import { leaveFor, takeNavigation } from "../live/navigation.js";
import { page } from "../live/page.js";
import { phone, startPhone, toggle } from "../live/phone.js";
import { restoreStorage } from "../live/storage/browser_storage.js";
import { convertFirstRelease } from "../live/storage/first_release.js";
import { forgetClub, unsentIn } from "../offline/club_cache.js";
import { removeWorker } from "../offline/installing.js";
import { handAt, turnOfKey } from "../rules/sheet.js";

async function takeOver() {
  await restoreStorage();
  if (page.state) await convertFirstRelease(page.clubId);
  const fields = /** @type {HTMLInputElement[]} */ ([
    ...document.querySelectorAll("#plain-hand, #seats [name^=player-]"),
  ]);
  const focused = fields.findIndex((field) => field === document.activeElement);
  const linked = location.hash.startsWith("#fix-") && turnOfKey(location.hash.replace("#fix-", ""));
  let onChange = () => {};
  startPhone(() => onChange());
  for (const item of document.querySelectorAll(".menu [hidden]")) item.removeAttribute("hidden");
  takeInput();
  takeNavigation();
  onChange = stayInTouch(phone, { gone: leaveClub, leave: leaveFor });
  addEventListener("storage", () => document.hidden || phone.dispatch({ type: "tick" }));

  fields.forEach(takeTyping);
  boxes()[focused]?.focus();
  const game = phone.state.games[phone.state.showing];
  if (linked && game && handAt(game, linked)) phone.dispatch({ type: "hand", turn: linked });
}

/**
 * What was typed while the script was on its way keeps its place.
 * @param {HTMLInputElement} field
 * @param {number} row
 */
function takeTyping({ id, name, value, defaultValue }, row) {
  if (value === defaultValue) return;
  if (id !== "plain-hand") return phone.dispatch({ type: "lobby", act: "type", row, value });
  toggle("typing");
  phone.dispatch({ type: "seat", turn: turnOfKey(name.replace("hand-", "")) });
  typeIn(value);
}

/** The server's own page says why, unless there are games to save first. */
async function leaveClub() {
  await removeWorker(page.clubId);
  forgetClub(page.clubId);
  leaveFor(unsentIn(page.clubId).length ? appAddress("unsent") : undefined);
}

tendMenu();
if (isSupported()) takeOver();
