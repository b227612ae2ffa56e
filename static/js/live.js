// Keeps a page current: holds the stream open, notices silence, and follows the table.
import { ask, page } from "./page.js";

const SILENCE_MS = 24000; // two missed heartbeats
const RETRY_MS = 1500;

/** The latest snapshots of the club and the game. */
export const live = JSON.parse(page.live);
let since = live.club.latest;

/** Calls `on.club` and `on.game` with snapshots, and `on.link` with whether the server answers. */
export function listen(on) {
  let source, timer;

  function close(againIn) {
    source?.close();
    clearTimeout(timer);
    if (againIn) timer = setTimeout(open, againIn);
  }

  function lost() {
    close(RETRY_MS);
    on.link?.(false);
  }

  function heard() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
    on.link?.(true);
  }

  function open() {
    close();
    // A browser allows six connections to a server, so a hidden tab gives its own up.
    if (document.hidden) return;
    const have = Object.values(live.have).map((stamp) => `&have=${stamp}`).join("");
    source = new EventSource(`${page.club}/live?game=${page.game}${have}${live.club.roster ? "&roster" : ""}`);
    timer = setTimeout(lost, SILENCE_MS / 3);
    let first = true;
    for (const kind of ["game", "club"]) {
      source.addEventListener(kind, (event) => {
        live.have[kind] = event.lastEventId;
        const snapshot = JSON.parse(event.data);
        if (kind === "club") live.club = snapshot;
        on[kind]?.(snapshot, first);
      });
    }
    source.addEventListener("alive", () => {
      first = false;
      heard();
    });
    // The server has no stream to spare, or this one has had its time.
    source.addEventListener("again", () => close(RETRY_MS));
    source.addEventListener("gone", () => location.reload());
    source.onerror = async () => {
      const refused = source.readyState === EventSource.CLOSED;
      lost();
      const answer = refused && (await following().catch(() => null));
      if (answer?.status === 404) location.reload();
    };
  }

  function wake() {
    open();
    // Plain HTTP has no wake lock, and a browser may refuse one.
    navigator.wakeLock?.request("screen").catch(() => {});
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", open);
  addEventListener("offline", lost);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", () => close());
  wake();
}

let leavingAt = 0;
addEventListener("beforeunload", () => (leavingAt = Date.now()));

/** Moves to another game, unless a link or a button is already taking the phone somewhere. */
export function goTo(url) {
  if (Date.now() - leavingAt > RETRY_MS * 2) location.replace(url);
}

function following(more = "") {
  return ask(`${page.club}/following?game=${page.game}&since=${since}${more}`);
}

/** If games were dealt since this page opened, where it should go: {game, mine}, or null. */
export async function destination(more) {
  const { latest } = live.club;
  if (latest <= since) return null;
  const answer = await following(more).catch(() => null);
  if (!answer?.ok) return null;
  if (answer.data.game) return answer.data;
  // A TV takes up the other table's game when its own ends.
  if (!more) since = latest;
  return null;
}
