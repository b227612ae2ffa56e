// Fetched only by a phone on which the first release left something unsent.
import { send, urlOf } from "../table/server.js";
import { leftByFirstRelease, sendFirstRelease } from "../table/storage/first_release.js";
import { keep } from "../table/storage/browser_storage.js";

/** @import { News } from "../table/state/step.js" */

/**
 * @param {string[]} games
 * @param {(event: News) => void} dispatch
 */
export async function takeOver(games, dispatch) {
  for (const id of games) {
    // A game of another club is left for that club's page.
    const isHere = (await send({ kind: "look", game: id }))?.status === 200;
    const isSent = isHere && (await sendFirstRelease(id, urlOf("game", id)));
    const game = isSent && (await send({ kind: "look", game: id }))?.data.game;
    if (!game) continue;
    dispatch({ type: "inherited", game, ...leftByFirstRelease(game) });
    keep(`shark:${id}`, null);
  }
}
