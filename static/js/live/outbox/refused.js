// A whole game that the server will not take: it has lost the game, or one of its players.
import { stampOf } from "../../offline/next_night.js";
import { showGame } from "../state/state.js";
import { replacePlayer } from "./deals.js";
import { overlay } from "./overlay.js";
import { withdraw } from "./queue.js";
import { isAside, isRefused } from "./request.js";
import { movesFor } from "./resend.js";

/**
 * @import { Person } from "../../lib/names.js"
 * @import { Kept, State } from "../state/state.js"
 * @import { Refusal, Request } from "./request.js"
 */

const NIGHT_MS = 12 * 3600 * 1000;

/**
 * For a page that has just opened. The cause may have passed, as when a removed phone has joined again.
 * @param {Kept} kept
 */
export function forgetRefusals({ outbox }) {
  for (const request of outbox.filter((each) => isRefused(each) && !isAside(each))) {
    const { gone, nights } = /** @type {Refusal} */ (request.doubt);
    const isOfSeats = request.kind === "deal" && !gone && !nights;
    if (!isOfSeats) delete request.doubt;
  }
}

/**
 * Its players go by their names, if the club has lost them.
 * @param {State} state
 * @param {Request} refused
 */
export function sendAsNew(state, refused) {
  if (refused.kind === "deal") {
    refused.byName = true;
    return;
  }
  const { game } = refused;
  const { sheet, layers } = overlay(state, game);
  const place = state.outbox.findIndex((request) => request.game === game);
  state.outbox.splice(place, 0, ...movesFor(state, sheet, false));
  const onSheet = layers.filter(({ result }) => result.tag !== "blocked");
  withdraw(state, [
    ...onSheet.map(({ request }) => request.id),
    ...state.actions
      .filter(
        (action) => action.game === game && !layers.some(({ request }) => request.id === action.id),
      )
      .map(({ id }) => id),
  ]);
  delete state.ownVersions[game];
}

/**
 * Gives the lost player's seats to another, here and in the games that the phone dealt later.
 * @param {State} state
 * @param {Request} refused
 * @param {number} seat
 * @param {Person} player
 */
export function giveSeat(state, { game }, seat, player) {
  replacePlayer(state, state.games[game].players[seat - 1].id, player);
}

/**
 * The games that were dealt in the hours after it keep their distance from it.
 * @param {State} state
 * @param {Request} refused
 * @param {string} time
 */
export function dateDeal(state, refused, time) {
  if (refused.kind !== "deal") return;
  for (const deal of state.outbox) {
    const isInDoubt = deal === refused || (deal.doubt?.tag === "refused" && deal.doubt.nights);
    if (deal.kind !== "deal" || !isInDoubt) continue;
    const later = deal.dealtAt - refused.dealtAt;
    if (later < 0 || later > NIGHT_MS) continue;
    deal.playedAt = stampOf(Date.parse(time) + later);
    delete deal.doubt;
  }
}

/**
 * It stays on the phone, on the page of unsent games.
 * @param {State} state
 * @param {Request} refused
 * @param {Refusal} refusal
 */
export function putAside(state, refused, refusal) {
  refused.doubt = { ...refusal, aside: true };
  showGame(state, "");
}
