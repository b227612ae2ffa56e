// Keeps the phone's state in touch with the server: the stream, the next game, and the passing time.
import { listen } from "../lib/stream.js";
import { away, dispatch, phone } from "./phone.js";
import { handsOn } from "../rules/sheet.js";
import { follower, page, urlOf } from "./server.js";

const TICK_MS = 500;
// How long the stream may lag behind an answer before it counts as stalled.
const LAG_TICKS = 3;

export function stayInTouch() {
  const nextGame = follower();
  let knownAtConnect = 0;
  let streamed = 0;
  let lag = 0;

  async function follow() {
    const from = phone.state.showing;
    const game = from === phone.address && (await nextGame(phone.state.club, from));
    if (game) dispatch({ type: "follow", from, game });
  }

  const reconnect = listen({
    address() {
      knownAtConnect = phone.state.games[phone.address]?.version ?? 0;
      streamed = knownAtConnect;
      return urlOf("live", phone.address);
    },
    onFrame(kind, data, first) {
      if (kind === "game") {
        streamed = data.version;
        dispatch({ type: "game", game: data, known: first ? knownAtConnect : 0 });
      } else {
        dispatch({ type: "club", club: data });
        follow();
      }
    },
    onLink(linked) {
      if (linked !== phone.state.linked) dispatch({ type: "link", linked });
      if (linked) follow();
    },
    onGone() {
      // The server's own page says why. Whatever is unsent is asked about here first.
      phone.mayLeave = !phone.state.outbox.length;
      const game = phone.state.games[phone.address];
      if (!phone.mayLeave) away.checkClub();
      // A game with no hand goes when its dealer undoes `Play again`, and the table goes back.
      else if (game && !handsOn(game).length) location.replace(page.urls.club);
      else location.reload();
    },
  });
  phone.onMoved = reconnect;

  setInterval(() => {
    const { outbox, drafts, games } = phone.state;
    if (outbox.length || drafts.length) dispatch({ type: "tick" });
    lag = games[phone.address]?.version > streamed ? lag + 1 : 0;
    if (lag > LAG_TICKS) reconnect();
  }, TICK_MS);
  addEventListener("storage", () => document.hidden || dispatch({ type: "tick" }));
}
