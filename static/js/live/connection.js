// Keeps a screen in touch with the server: its stream, the passing time, and a new release.
import { clubAddress, gameAddress } from "../lib/addresses.js";
import { listen } from "../lib/stream.js";
import { handsOn, isOver } from "../rules/sheet.js";
import { overlay } from "./outbox/overlay.js";
import { differs } from "./outbox/resend.js";
import { page } from "./page.js";
import { compareSeen } from "./sender.js";
import { watchedGames } from "./state/following.js";
import { modeOf, viewOf } from "./state/modes.js";

/** @import { Running } from "./sender.js" */

const TICK_MS = 500;
// How long the stream may lag behind an answer before it counts as stalled.
const LAG_TICKS = 3;
const COMPARE_TICKS = 6;

/**
 * @param {Running} screen
 * @param {object} on
 * @param {() => void} on.gone the browser is out of the club
 * @param {(address?: string) => void} on.leave loads a page from the server, by default this one
 * @returns {() => void} to be called whenever the state has changed
 */
export function stayInTouch(screen, on) {
  /** @type {Record<string, number>} for each game of the stream, the version known when it opened */
  let known = {};
  /** @type {Record<string, number>} */
  let streamed = {};
  /** The games of which the stream has said that the server lacks them. It brings no more of those. */
  const missing = new Set();
  let lag = 0;
  let ticks = 0;
  let comparisonsOwed = 0;
  let isComparing = false;
  let isLeaving = false;

  const reconnect = listen({
    address() {
      const ids = watchedGames(screen.state);
      known = Object.fromEntries(ids.map((id) => [id, screen.state.games[id]?.version ?? 0]));
      streamed = { ...known };
      missing.clear();
      return clubAddress(page.clubId, `events?${ids.map((id) => `game=${id}`).join("&")}`);
    },
    onFrame(kind, data, first) {
      if (kind === "game") {
        streamed[data.id] = data.version;
        screen.dispatch({ type: "game", game: data, known: first ? known[data.id] : 0 });
      } else if (kind === "club") takeClub(data);
      else if (kind === "me") screen.dispatch({ type: "me", ...data });
      else if (kind === "time") takeTime(data);
      else if (data.id in screen.state.games || screen.state.pin?.game !== data.id) {
        missing.add(data.id);
        screen.dispatch({ type: "deleted", ...data });
      }
      // A kept page was opened on a game of another club, perhaps.
      else on.leave(gameAddress(data.id));
    },
    onLink(linked) {
      if (linked !== screen.state.linked) screen.dispatch({ type: "link", linked });
    },
    onGone: on.gone,
  });

  /**
   * It comes once a stream, and no stream outlasts a restore.
   * @param {string} time
   */
  function takeTime(time) {
    screen.dispatch({ type: "time", time });
    comparisonsOwed++;
    // At a deal every phone opens a new stream, and the server has better things to do just then.
    const { linked, lost } = screen.state;
    if (!linked || lost.length || ticks < COMPARE_TICKS) compare();
  }

  /** @param {import("./state/club.js").Club} club */
  function takeClub(club) {
    const { counted } = screen.state.club.night;
    screen.dispatch({ type: "club", club });
    // A later restore would make a game that was deleted just now look lost.
    if (Object.keys(counted).some((id) => !(id in club.night.counted))) comparisonsOwed++;
    if (club.tables.some(({ game }) => missing.has(game))) reconnect();
  }

  async function compare() {
    if (isComparing || screen.state.view === "tv") return;
    const owed = comparisonsOwed;
    isComparing = true;
    const comparison = await compareSeen(page.clubId, screen.state);
    isComparing = false;
    if (!comparison) return;
    comparisonsOwed -= owed;
    if (differs(comparison)) screen.dispatch({ type: "compared", ...comparison });
  }

  setInterval(() => {
    const { outbox, errands, drafts, games, showing, club, linked, lost } = screen.state;
    // While the question is up, another phone may bring the games back.
    if (++ticks % COMPARE_TICKS === 0 && linked && (comparisonsOwed || lost.length)) compare();
    const isWaiting = ["lobby", "invite"].includes(modeOf(screen.state).tag);
    if (outbox.length || errands.length || drafts.length || isWaiting)
      screen.dispatch({ type: "tick" });
    lag = games[showing]?.version > streamed[showing] ? lag + 1 : 0;
    if (lag > LAG_TICKS) reconnect();
    if (linked && club.release !== page.release && !isLeaving && mayReload(screen)) {
      isLeaving = true;
      on.leave();
    }
  }, TICK_MS);

  return () => {
    const watched = watchedGames(screen.state);
    // The state forgets a game that it has left, and only a new stream would bring it again.
    for (const id in known) if (!watched.includes(id)) delete known[id];
    if (!document.hidden && watched.some((id) => !(id in known))) reconnect();
  };
}

/**
 * Between games, with nobody in the middle of anything, and nothing that only the page holds.
 * @param {Running} screen
 */
function mayReload({ state, isStored }) {
  const { sheet } = overlay(state);
  const isEngaged =
    state.drafts.some(({ game }) => game === sheet.id) ||
    state.correction ||
    state.view === "name" ||
    (viewOf(state) === "lobby" && state.lobby?.typingIn !== undefined);
  const isAtRisk = !isStored && (state.outbox.length || state.errands.length || state.lobby);
  return (isOver(sheet) || !handsOn(sheet).length) && !isEngaged && !isAtRisk;
}
