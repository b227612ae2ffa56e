// Release 1.1 took hands for rounds that had not begun, and often they were a neighbour's cards.
import { overlay, unsentGames } from "../outbox/overlay.js";
import { blankClub } from "../state/club.js";

/**
 * @import { Layer } from "../outbox/overlay.js"
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Kept, State } from "../state/state.js"
 */

/**
 * Makes a question of each such hand that it left unsent, behind all else in its game.
 * @param {Kept} kept
 */
export function askAboutLaterRounds(kept) {
  const state = /** @type {State} */ ({ ...kept, club: blankClub() });
  kept.outbox = unsentGames(state).flatMap((id) => {
    const { layers } = overlay(state, id);
    const early = layers.filter((layer) => mayBeEarly(layer, layers[0].before));
    for (const { request } of early) request.doubt = { tag: "unsent", hand: request.hands[0] };
    const others = layers.filter((layer) => !early.includes(layer));
    // Its questions about a hand that resembles another are asked in the same way.
    for (const { request } of others) {
      if (request.doubt?.tag.endsWith("twin"))
        request.doubt = { tag: "unsent", hand: request.hands[0] };
    }
    return [...others, ...early].map(({ request }) => request);
  });
}

/**
 * Its round has not begun by its place in the outbox, or another phone began it after the tap.
 * @param {Layer} layer
 * @param {Sheet} game as the server last sent it, with only the changes of other phones
 */
function mayBeEarly({ request, before, result }, game) {
  const [hand] = request.hands;
  const isNew = request.kind === "hands" && !request.undoes && hand.cards && !hand.was;
  if (!isNew || result.tag === "done") return false;
  const isOvertaken = Object.entries(game.changed).some(
    ([turn, version]) => parseInt(turn) < hand.round && version > hand.seen,
  );
  return isOvertaken || hand.round > before.rounds.length;
}
