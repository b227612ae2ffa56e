// Runs beside any page's own script: keeps the table for later, and counts and sends what is unsent.
import { find, h, patch } from "../lib/dom.js";
import { isSupported } from "../lib/support.js";
import { gettext, ngettext } from "../lib/gettext.js";
import { heldClubs, refreshHoldings, unsentIn } from "../table/away/holdings.js";
import { catchInstallPrompt, installWorker, removeWorker } from "../table/away/installing.js";
import { recall } from "../live/storage/browser_storage.js";
import { convertFirstRelease } from "../live/storage/first_release.js";
import * as courier from "./courier.js";

const ROUND_MS = 2000;
const ownClub = document.documentElement.dataset.club;
// The game page counts and sends its own club's games.
const tableClub = document.body.dataset.table && ownClub;
const release = new URL("../../", import.meta.url);
const root = new URL("../../", release);
const hasWorkers = "serviceWorker" in navigator;
/** The clubs that have owned this phone since the page opened. */
const confirmed = new Set();
/** The clubs whose games wait behind a question. */
const heldUp = new Set();
let mostUnsent = 0;

/** @param {string} clubId */
async function checkClub(clubId) {
  const address = new URL(`clubs/${clubId}/holdings`, root).href;
  const standing = await refreshHoldings(clubId, address, clubId === tableClub);
  if (standing === "member") confirmed.add(clubId);
  if (!hasWorkers) return standing;
  if (standing === "removed") await removeWorker(clubId, root.href);
  if (standing === "member" && clubId === ownClub) {
    const query = new URLSearchParams({ club: clubId, language: document.documentElement.lang });
    // If it fails, the last worker stays, and the next page tries again.
    installWorker(new URL(`worker.js?${query}`, root).href, release.pathname).catch(() => {});
  }
  return standing;
}

/** @param {string} clubId */
async function lookAfter(clubId) {
  if (clubId !== tableClub) await convertFirstRelease(clubId, `${root}clubs/${clubId}/table/GAME`);
  // On plain HTTP, this page's own club is asked about only when that is of use.
  const isNeeded = hasWorkers || clubId !== ownClub || (clubId !== tableClub && hasNews(clubId));
  if (!isNeeded) return;
  while ((await checkClub(clubId)) === "unknown") await pause();
  if (clubId === tableClub || !confirmed.has(clubId) || !hasNews(clubId)) return;
  courier.forgetRefusals(clubId);
  while (unsentIn(clubId).length) {
    const goesOn = await courier.sendNext(clubId);
    if (!goesOn && courier.needsAnswer(clubId)) heldUp.add(clubId);
    else heldUp.delete(clubId);
    showCount();
    if (!goesOn) await pause();
  }
  courier.sendEnding(clubId);
  await checkClub(clubId);
}

/** @param {string} clubId */
function hasNews(clubId) {
  return unsentIn(clubId).length > 0 || !!recall(`shark:ending:${clubId}`);
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, ROUND_MS));
}

function showCount() {
  const count = heldClubs()
    .filter((id) => id !== tableClub)
    .flatMap(unsentIn).length;
  mostUnsent = Math.max(mostUnsent, count);
  if (!mostUnsent || find("#unsent-games")) return;
  const text = ngettext(
    "%(num)s game is only on this phone",
    "%(num)s games are only on this phone",
    count,
  );
  const why =
    heldUp.size > 0 && `. ${gettext("A game needs your answer, and later ones wait behind it.")}`;
  const link = count
    ? h("a", { href: new URL("unsent", root).href }, text, why)
    : h(
        "a",
        { href: location.href.split("#")[0] },
        gettext("The games are saved now. Refresh this page"),
      );
  patch(find("#unsent") ?? addLine(), [link]);
}

function addLine() {
  const styles = document.createElement("link");
  styles.rel = "stylesheet";
  styles.href = new URL("../../css/offline/unsent.css", import.meta.url).href;
  document.head.append(styles);
  const line = document.createElement("aside");
  line.id = "unsent";
  line.setAttribute("aria-live", "polite");
  find("main").before(line);
  return line;
}

if (isSupported()) {
  catchInstallPrompt();
  showCount();
  addEventListener("storage", showCount);
  for (const clubId of new Set([...heldClubs(), ...(ownClub ? [ownClub] : [])])) {
    lookAfter(clubId);
  }
}
