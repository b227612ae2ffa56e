// The game page: takes over from the plain page that the server drew.
import { find } from "../lib/dom.js";
import { tendMenu } from "../lib/menu.js";
import { isSupported } from "../lib/support.js";
import { takeInput, typeIn } from "../live/input.js";
import { stayInTouch } from "../live/connection.js";
import { dispatch, phone, startPhone, toggle } from "../live/phone.js";
import { handAt, turnOfKey } from "../rules/sheet.js";
import { page } from "../live/server.js";
import { restoreStorage } from "../live/storage/browser_storage.js";
import { convertFirstRelease } from "../live/storage/first_release.js";

async function takeOver() {
  await restoreStorage();
  if (!page.kept) await convertFirstRelease(page.clubId, page.urls.look);
  const plainField = /** @type {HTMLInputElement | null} */ (document.querySelector("#plain-hand"));
  startPhone();
  for (const item of document.querySelectorAll(".menu [hidden]")) item.removeAttribute("hidden");
  find("main").className = "table";
  takeInput();
  stayInTouch();

  // What was typed while the script was on its way keeps its address.
  if (plainField?.value) {
    toggle("typing");
    dispatch({ type: "seat", turn: turnOfKey(plainField.name.replace("hand-", "")) });
    typeIn(plainField.value);
  }
  const linked = location.hash.startsWith("#fix-") && turnOfKey(location.hash.replace("#fix-", ""));
  if (linked && handAt(phone.state.games[phone.state.showing], linked)) {
    history.replaceState(null, "", location.pathname);
    dispatch({ type: "hand", turn: linked });
  }
}

tendMenu();
if (isSupported()) takeOver();
