// Links and Back. The live page's own addresses open in place, and any other only if it can be had.
import { appAddress, clubAddress } from "../lib/addresses.js";
import { find } from "../lib/dom.js";
import { ask } from "../lib/requests.js";
import { carryQuestion, fetchNameForm, sendNameForm, showNameForm } from "../lobby/name_form.js";
import { page, placeAt } from "./page.js";
import { phone, placeInAddressBar } from "./phone.js";
import { openPractice } from "./practising.js";

/** @import { Occasion } from "./state/step.js" */

/** @type {Element | null} */
let clearedToLeave = null;
let mayLeave = false;

export function takeNavigation() {
  addEventListener("beforeunload", warnOfReload);
  addEventListener("popstate", () => {
    const place = placeInAddressBar(phone.state.club.night.date);
    if (place?.view === "name") openNameForm(location.href);
    else phone.dispatch({ type: "open", place: place ?? { view: "home" } });
  });
}

/**
 * Whether it is the click by which `follow` leaves, which the page must let through.
 * @param {Element} target
 */
export function isClearedToLeave(target) {
  const isCleared = target === clearedToLeave;
  clearedToLeave = null;
  return isCleared;
}

/**
 * @param {HTMLElement} way a link, or a form's button
 * @param {Partial<Occasion>} occasion
 */
export async function follow(way, occasion) {
  const link = way instanceof HTMLAnchorElement ? way : null;
  const { club, linked, games, showing } = phone.state;
  const place = link && !link.search.startsWith("?at=") && placeAt(link.pathname, club.night.date);
  const isKept =
    navigator.serviceWorker?.controller &&
    ["rules", "unsent"].map(appAddress).includes(link?.pathname ?? "");
  // Until a game has gone up, it has no pages.
  const isMissing = link?.pathname.includes(`/${showing}/`) && !games[showing]?.version;
  if (link && place && place.view === "name") await openNameForm(link.href);
  else if (place) phone.dispatch({ type: "open", place }, occasion);
  else if (way.closest("form")?.getAttribute("action") === appAddress("practice"))
    await openPractice();
  else if (
    !isMissing &&
    ((isKept && !linked) || (await ask(clubAddress(page.clubId, "holdings"))))
  ) {
    if (phone.state.view === "name") carryQuestion();
    clearedToLeave = way;
    mayLeave = true;
    return way.click();
  } else if (link?.pathname === appAddress(""))
    phone.dispatch({ type: "open", place: { view: "home" } }, { spot: null });
  // After the tap itself, which clears any notice.
  else setTimeout(phone.dispatch, 0, { type: "needs-server" });
  find(".menu").removeAttribute("open");
}

/**
 * Loads a page from the server, and never the one that the service worker keeps.
 * @param {string} address
 */
export function leaveFor(address = location.pathname) {
  mayLeave = true;
  location.replace(`${address}?fresh`);
}

/** @param {SubmitEvent} event */
export async function join(event) {
  const joined = await sendNameForm(event);
  if (!joined) return;
  const { me, isOwner, club, game, back } = joined;
  const place = back ? placeAt(back.split("?")[0], club.night.date) : { view: null };
  if (!place) return leaveFor(String(back).split("?")[0]);
  phone.dispatch({ type: "joined", me, isOwner, club, game, place });
}

/** @param {string} address */
async function openNameForm(address) {
  const html = await fetchNameForm(address);
  if (!html) return phone.dispatch({ type: "needs-server" });
  if (address !== location.href) history.pushState(null, "", address);
  phone.dispatch({ type: "open", place: { view: "name" } });
  showNameForm(html);
}

/**
 * With no server and no service worker, a reload would end at the browser's error page.
 * With no storage, it would lose what is unsent.
 * @param {BeforeUnloadEvent} event
 */
function warnOfReload(event) {
  const wouldLose = !phone.isStored && phone.state.outbox.length > 0;
  const comesBack = phone.state.linked || mayLeave || navigator.serviceWorker?.controller;
  // It holds for one departure: Back can bring this very page out of the browser's cache.
  mayLeave = false;
  if (comesBack && !wouldLose) return;
  event.preventDefault();
  // Chromium before 119 heeds only this.
  event.returnValue = true;
}
