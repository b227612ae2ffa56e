// Holds a page's stream open, and notices when it falls silent.
import { ask } from "./requests.js";

// The server sends a heartbeat every 4 s.
const SILENCE_MS = 6000;
const RECONNECT_MS = 1500;

/**
 * @typedef {object} Listener
 * @property {() => string} address asked anew for each connection
 * @property {(kind: "game" | "deleted" | "club" | "me" | "time", data: any, first: boolean) => void} onFrame
 * @property {(linked: boolean) => void} onLink called at each heartbeat and each failure
 * @property {() => void} onGone this phone is out of the club
 */

/**
 * @param {Listener} listener
 * @returns {() => void} connects anew, as when the address has changed
 */
export function listen({ address, onFrame, onLink, onGone }) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;

  /**
   * @param {() => void} next
   * @param {number} delay
   */
  function later(next, delay) {
    clearTimeout(timer);
    timer = setTimeout(next, delay);
  }

  function hangUp() {
    source?.close();
    clearTimeout(timer);
  }

  function tryAgainSoon(delay = RECONNECT_MS) {
    hangUp();
    later(connect, delay);
  }

  function lost() {
    tryAgainSoon();
    onLink(false);
  }

  function connect() {
    hangUp();
    // A browser allows six connections to a server, so a hidden tab gives its own up.
    if (document.hidden) return;
    const opened = new EventSource(address());
    let first = true;
    source = opened;
    later(lost, SILENCE_MS);
    for (const kind of /** @type {const} */ (["game", "deleted", "club", "me", "time"])) {
      opened.addEventListener(kind, (event) => onFrame(kind, JSON.parse(event.data), first));
    }
    opened.addEventListener("alive", () => {
      first = false;
      later(connect, SILENCE_MS);
      onLink(true);
    });
    // The server has no stream to spare, or this one has had its time. It may say how long to wait.
    opened.addEventListener("again", ({ data }) => tryAgainSoon(Number(data) || RECONNECT_MS));
    opened.addEventListener("gone", onGone);
    opened.onerror = async () => {
      const refused = opened.readyState === EventSource.CLOSED;
      lost();
      // A stream does not say why it was refused.
      if (refused && (await ask(opened.url))?.data.code === "not_found") onGone();
    };
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", hangUp);
  connect();
  return connect;
}
