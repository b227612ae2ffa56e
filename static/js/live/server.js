// What the table's pages ask the server, besides their stream.
import { ask } from "../lib/requests.js";

/**
 * @import { Call } from "./outbox/sending.js"
 * @import { Sheet } from "../rules/sheet.js"
 * @import { Club } from "./state/state.js"
 *
 * @typedef {object} Page as web/sync/table_data.py writes it into the page
 * @property {string} clubId
 * @property {string | null} me
 * @property {Club} club
 * @property {Sheet} game
 * @property {boolean} [kept] `club` and `game` are from the phone's memory: see pages/kept_table.js
 * @property {Record<string, string>} urls GAME in one stands for a game's id
 */

/** @type {Page} */
export const page = JSON.parse(document.body.dataset.table ?? "");

/**
 * @param {string} name
 * @param {string} game
 */
export function urlOf(name, game) {
  return page.urls[name].replace("GAME", game);
}

/** @param {{ kind: Call["kind"] | "look", game: string, body?: object }} call `look` only fetches the game */
export function send({ kind, game, body }) {
  return ask(urlOf(kind, game), body);
}

/**
 * Makes a function that gives the game to move on to, once games have been dealt since the page opened.
 */
export function follower() {
  let since = page.club.latest;
  /**
   * @param {Club} club
   * @param {string} watching
   * @returns {Promise<Sheet | undefined>}
   */
  return async ({ latest }, watching) => {
    if (latest <= since) return undefined;
    const answer = await ask(`${urlOf("following", watching)}&since=${since}`);
    if (answer?.status !== 200) return undefined;
    const id = answer.data.game;
    const game = id && (await send({ kind: "look", game: id }))?.data.game;
    if (game || !id) since = Math.max(since, latest);
    return game || undefined;
  };
}
