// The live page: takes over from the plain one that the server drew.
import { appAddress } from "../lib/addresses.js";
import { tendMenu } from "../lib/menu.js";
import { isSupported } from "../lib/support.js";
import { keepScreenOn } from "../lib/wake_lock.js";
import { stayInTouch } from "../live/connection.js";
import { takeInput } from "../live/input.js";
import { leaveFor, takeNavigation } from "../live/navigation.js";
import { page } from "../live/page.js";
import { phone, startPhone } from "../live/phone.js";
import { plainFields, takeTyping } from "../live/plain_fields.js";
import { tendPractice } from "../live/practising.js";
import { preventPullDown } from "../live/pull_down.js";
import { restoreStorage } from "../live/storage/browser_storage.js";
import { convertFirstRelease } from "../live/storage/first_release.js";
import { leaveClub, unsentIn } from "../offline/club_cache.js";
import { removeWorker } from "../offline/installing.js";
import { handAt, turnOfKey } from "../rules/sheet.js";

async function takeOver() {
  await restoreStorage();
  if (page.state) await convertFirstRelease(page.clubId);
  const plain = plainFields();
  const linked = location.hash.startsWith("#fix-") && turnOfKey(location.hash.replace("#fix-", ""));
  let onChange = () => {};
  startPhone(() => {
    onChange();
    tendPractice();
  });
  for (const item of document.querySelectorAll(".menu [hidden]")) item.removeAttribute("hidden");
  takeInput();
  takeNavigation();
  preventPullDown();
  keepScreenOn();
  onChange = stayInTouch(phone, { gone: leave, leave: leaveFor });
  addEventListener("storage", () => document.hidden || phone.dispatch({ type: "tick" }));

  takeTyping(plain);
  const game = phone.state.games[phone.state.showing];
  // The tap that chose this hand was made on the page before.
  if (linked && game && handAt(game, linked))
    phone.dispatch({ type: "hand", turn: linked }, { spot: null });
}

/** The server's own page says why, unless there are games to save first. */
async function leave() {
  await removeWorker(page.clubId);
  await leaveClub(page.clubId);
  leaveFor(unsentIn(page.clubId).length ? appAddress("unsent") : undefined);
}

tendMenu();
if (isSupported()) takeOver();
