// Beside any page: keeps the live page for later, and counts and sends what other pages left unsent.
import { appAddress, clubAddress, fileAddress } from "../lib/addresses.js";
import { find, h, patch } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/gettext.js";
import { isSupported } from "../lib/support.js";
import { overlay, questionIn, unsentGames } from "../live/outbox/overlay.js";
import { forgetRefusals } from "../live/outbox/refused.js";
import { compareSeen, run } from "../live/sender.js";
import { differs } from "../live/outbox/resend.js";
import { openUnsent } from "../live/state/state.js";
import { convertFirstRelease } from "../live/storage/first_release.js";
import { clubMemory } from "../live/storage/memory.js";
import { lostText } from "../live/view/lost.js";
import { heldClubs, mustRejoin, refreshCache, unsentIn } from "./club_cache.js";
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
  if (isSecureContext || clubId !== ownClub || hasNews) {
    let standing;
    while ((standing = await refreshCache(clubId)) === "unknown") await pause();
    showCount();
    if (standing === "removed") return removeWorker(clubId);
    if (clubId === ownClub) installWorker(clubId);
  }
  if (!kept) return;
  let comparison;
  while (!(comparison = await compareSeen(clubId, kept))) await pause();
  if (!hasNews && !differs(comparison)) return;

  forgetRefusals(kept);
  const sender = run(clubId, openUnsent(kept), memory, () => {
    const asks = unsentGames(sender.state).some((id) => questionIn(overlay(sender.state, id)));
    if (asks) heldUp.add(clubId);
    else heldUp.delete(clubId);
    showCount();
  });
  sender.dispatch({ type: "compared", ...comparison });
  if (!hasNews) return;
  while (sender.state.outbox.length || sender.state.errands.length) {
    sender.dispatch({ type: "tick" });
    await pause();
  }
  await refreshCache(clubId);
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, ROUND_MS));
}

/** @param {string} clubId */
function linkToLost(clubId) {
  const kept = clubMemory(clubId).news();
  if (mustRejoin(clubId)) {
    const text = gettext(
      "The server has lost hands that this phone still has. Join again to send them.",
    );
    return [h("a", { href: appAddress("join") }, text)];
  }
  return kept?.lost.length ? [h("a", { href: clubAddress(clubId) }, lostText(kept))] : [];
}

function showCount() {
  const clubs = heldClubs().filter((id) => id !== liveClub);
  const [lost] = clubs.flatMap(linkToLost);
  if (lost) return patch(find("#unsent") ?? addLine(), [lost]);
  if (!mostUnsent) find("#unsent")?.remove();
  const count = clubs.flatMap(unsentIn).length;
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
