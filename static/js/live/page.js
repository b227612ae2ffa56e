// What the server has written into the live page, and what the page's addresses stand for.
import { appAddress, clubAddress, gameAddress } from "../lib/addresses.js";

/**
 * @import { Place } from "./state/following.js"
 * @import { Snapshot, State, View } from "./state/state.js"
 */

export const page = {
  clubId: document.documentElement.dataset.club ?? location.pathname.split("/").slice(-2)[0],
  release: document.body.dataset.release,
  /** @type {Snapshot | null} null in the page that the service worker keeps */
  state: JSON.parse(document.body.dataset.state ?? "null"),
};

/** @type {Record<string, View>} by the path in the club. A view's first one is its address. */
const VIEWS = {
  who: "name",
  guests: "guests",
  seating: "lobby",
  tables: "lobby",
  invite: "invite",
  "nights/tonight": "night",
};

/**
 * Null for an address that is not the live page's.
 * @param {string} path
 * @param {string} tonight its date
 * @returns {Place | null}
 */
export function placeAt(path, tonight) {
  const [, game] = path.split(gameAddress(""));
  if (game && !game.includes("/")) return { view: null, game };
  const [, inClub] = path.split(clubAddress(page.clubId));
  if (["", "lobby", "table"].includes(inClub)) return { view: null, follows: true };
  const view = inClub === `nights/${tonight}` ? "night" : VIEWS[inClub];
  return view ? { view } : null;
}

/**
 * A game that the server has not heard of has none, and the club's address finds it again.
 * @param {State} state
 */
export function addressOf({ view, games, showing, pin }) {
  if (view === "home") return appAddress("");
  const path = Object.keys(VIEWS).find((each) => VIEWS[each] === view);
  const game = pin?.game ?? (games[showing]?.version ? showing : "");
  return !path && game ? gameAddress(game) : clubAddress(page.clubId, path);
}
