// For the pages around the table: hears of changes in the club, and finds the game to move on to.
import { isLeaving } from "./leaving.js";
import { ask } from "./requests.js";
import { listen } from "./stream.js";

/**
 * @typedef {object} Club
 * @property {Record<string, string> | null} roster names by id, for the pages that ask for it
 * @property {import("./names.js").Person[]} waiting
 * @property {{ ended: boolean }} night
 * @property {number} latest grows with each deal
 * @property {string} invite changes with the invite
 */

/** @type {{ me: string | null, club: Club, urls: Record<"live" | "following" | "game" | "podium", string> }} */
const page = JSON.parse(document.body.dataset.page ?? "");

export const firstClub = page.club;
export const ownPlayer = page.me;
export const podiumAddress = page.urls.podium;

/** @param {(club: Club) => void} onClub */
export function watchClub(onClub) {
  listen({
    address: () => page.urls.live,
    onFrame: (_kind, club) => onClub(club),
    onLink() {},
    onGone: () => location.reload(),
  });
}

/**
 * Goes to a game dealt since the page opened, if the server has one for this screen.
 * @param {Club} club
 * @param {() => boolean} onlyOwn whether the page holds work that only an own seat outweighs
 */
export async function followDeal(club, onlyOwn) {
  if (club.latest <= firstClub.latest) return;
  const answer = await ask(page.urls.following);
  if (!answer) setTimeout(followDeal, 2000, club, onlyOwn);
  const next = answer?.data;
  if (!next?.game || isLeaving()) return;
  if (next.mine || !onlyOwn()) location.replace(page.urls.game.replace("GAME", next.game));
}
