// A whole game that the server will not take: it has lost the game, or one of its players.
import { newGame } from "../../rules/dealing.js";
import { fingerprint } from "../../rules/sheet.js";
import { showGame } from "../state/state.js";
import { replacePlayer } from "./deals.js";
import { overlay } from "./overlay.js";
import { withdraw } from "./queue.js";
import { isAside, isRefused } from "./request.js";

/**
 * @import { Person } from "../../lib/names.js"
 * @import { Kept, State } from "../state/state.js"
 * @import { Request } from "./request.js"
 */

/**
 * For a page that has just opened. The cause may have passed, as when a removed phone has joined again.
 * @param {Kept} kept
 */
export function forgetRefusals({ outbox }) {
  for (const request of outbox.filter((each) => isRefused(each) && !isAside(each))) {
    const isOfSeats =
      request.kind === "deal" && !(request.doubt && "gone" in request.doubt && request.doubt.gone);
    if (!isOfSeats) delete request.doubt;
  }
}

/**
 * Its players go by their names, if the club has lost them. It keeps its id as its key, so that
 * two phones, or a phone and a sheet, bring one game.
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
  const { players, rules, dealer, rounds, left, playedAt = "" } = sheet;
  const blank = newGame(game, players, rules, dealer);
  const dealtAt = Date.parse(playedAt);
  const place = state.outbox.findIndex((request) => request.game === game);
  const deal = { after: "", dealtAt, onward: false, byName: true, latest: Number.MAX_SAFE_INTEGER };
  const restore = { rules, rounds, left, from: fingerprint(blank) };
  state.outbox.splice(
    place,
    0,
    { kind: "deal", id: `${state.freshId}-deal`, game, hands: [], ...deal },
    { kind: "restore", id: state.freshId, game, hands: [], ...restore },
  );
  const onSheet = layers.filter(({ result }) => result.tag !== "blocked");
  withdraw(state, [
    ...onSheet.map(({ request }) => request.id),
    ...state.actions
      .filter(
        (action) => action.game === game && !layers.some(({ request }) => request.id === action.id),
      )
      .map(({ id }) => id),
  ]);
  state.games[game] = { ...blank, playedAt };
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
 * It stays on the phone, on the page of unsent games.
 * @param {State} state
 * @param {Request} refused
 * @param {import("./request.js").Refusal} refusal
 */
export function putAside(state, refused, refusal) {
  refused.doubt = { ...refusal, aside: true };
  showGame(state, "");
}
