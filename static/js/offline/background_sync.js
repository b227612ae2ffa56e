// Beside any page: keeps the live page for later, and counts and sends what other pages left unsent.
import { appAddress, fileAddress } from "../lib/addresses.js";
import { find, h, patch } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/gettext.js";
import { isSupported } from "../lib/support.js";
import { overlay, questionIn, unsentGames } from "../live/outbox/overlay.js";
import { forgetRefusals } from "../live/outbox/refused.js";
import { run } from "../live/sender.js";
import { openUnsent } from "../live/state/state.js";
import { convertFirstRelease } from "../live/storage/first_release.js";
import { clubMemory } from "../live/storage/memory.js";
import { heldClubs, refreshCache, unsentIn } from "./club_cache.js";
import { catchInstallPrompt, installWorker, removeWorker } from "./installing.js";

const ROUND_MS = 2000;
const ownClub = document.documentElement.dataset.club;
// The live page counts, sends and keeps its own club's games.
const liveClub = document.body.dataset.state && ownClub;
/** The clubs in which a game waits for an answer. */
const heldUp = new Set();
let mostUnsent = 0;

/** @param {string} clubId */
async function lookAfter(clubId) {
  await convertFirstRelease(clubId);
  const memory = clubMemory(clubId);
  const kept = memory.news();
  const hasNews = !!kept && kept.outbox.length + kept.errands.length > 0;
  // On plain HTTP, this page's own club is asked about only when that is of use.
  if (!isSecureContext && clubId === ownClub && !hasNews) return;
  let standing;
  while ((standing = await refreshCache(clubId)) === "unknown") await pause();
  if (standing === "removed") return removeWorker(clubId);
  if (clubId === ownClub) installWorker(clubId);
  if (!hasNews) return;

  forgetRefusals(kept);
  const sender = run(clubId, openUnsent(kept), memory, () => {
    const asks = unsentGames(sender.state).some((id) => questionIn(overlay(sender.state, id)));
    if (asks) heldUp.add(clubId);
    else heldUp.delete(clubId);
    showCount();
  });
  while (sender.state.outbox.length || sender.state.errands.length) {
    sender.dispatch({ type: "tick" });
    await pause();
  }
  await refreshCache(clubId);
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, ROUND_MS));
}

function showCount() {
  const count = heldClubs()
    .filter((id) => id !== liveClub)
    .flatMap(unsentIn).length;
  mostUnsent = Math.max(mostUnsent, count);
  if (!mostUnsent || find("#unsent-games")) return;
  const text = ngettext(
    "%(num)s game is only on this phone",
    "%(num)s games are only on this phone",
    count,
  );
  const why = heldUp.size > 0 && `. ${gettext("A game needs your answer.")}`;
  const saved = gettext("The games are saved now. Refresh this page");
  const link = count
    ? h("a", { href: appAddress("unsent") }, text, why)
    : h("a", { href: location.href.split("#")[0] }, saved);
  patch(find("#unsent") ?? addLine(), [link]);
}

function addLine() {
  const styles = document.createElement("link");
  styles.rel = "stylesheet";
  styles.href = fileAddress("css/offline/unsent.css");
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
    if (clubId === liveClub) installWorker(clubId);
    else lookAfter(clubId);
  }
}
