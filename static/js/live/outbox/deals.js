// A game that this phone dealt by itself, until the server has one that is the same.
import { isNewcomer, samePerson } from "../../lib/names.js";
import { playersAfter } from "../../night/evening.js";
import { mergedHand } from "../../rules/cards.js";
import { rematchOf } from "../../rules/dealing.js";
import { distinctFaces } from "../../rules/faces.js";
import { eatenSeats, handAt, handsOn } from "../../rules/sheet.js";
import { acceptGame, notify, showGame } from "../state/state.js";
import { overlay } from "./overlay.js";
import { enqueue, withdraw } from "./queue.js";

/**
 * @import { Person } from "../../lib/names.js"
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { State } from "../state/state.js"
 * @import { Request, UndealMove } from "./request.js"
 */

/**
 * @param {State} state
 * @param {boolean} [same] the same seats, though people wait
 */
export function playAgain(state, same) {
  const { sheet } = overlay(state);
  if (sheet.next && state.games[sheet.next]?.version === 0) return showGame(state, sheet.next);
  const players = playersAfter(state, sheet, same);
  if (players.length < 2) return notify(state, { tag: "too-few" });
  const game = `new-${state.freshId}`;
  state.games[game] = rematchOf(sheet, game, players);
  enqueue(state, {
    kind: "deal",
    game,
    after: sheet.id,
    dealtAt: state.now,
    latest: state.club.latest,
    onward: !!sheet.next,
    hands: [],
  });
  showGame(state, game);
  // A list that was left behind is of the game before.
  state.lobby = null;
}

/**
 * Goes back to the game before the one on show, if that has no hand yet, and has it deleted.
 * @param {State} state
 * @param {UndealMove} move
 */
export function takeBackDeal(state, move) {
  const { sheet, layers } = overlay(state);
  if (handsOn(sheet).length || sheet.next || !state.games[move.after])
    return notify(state, { tag: "nothing-to-undo" });
  const undeal = { ...move, id: state.freshId, game: move.after, hands: [] };
  const isUnheardOf = !sheet.version && layers[0].request.sentAt === undefined;
  if (!sheet.version)
    withdraw(
      state,
      layers.map(({ request }) => request.id),
    );
  if (!isUnheardOf) state.outbox.push(undeal);
  state.actions = state.actions.filter(({ game }) => game !== sheet.id);
  state.drafts = state.drafts.filter(({ game }) => game !== sheet.id);
  state.following = null;
  showGame(state, move.after);
  notify(state, { tag: "undone", move: undeal });
}

/**
 * The server has made the game, or has answered with a rematch that another phone dealt first.
 * @param {State} state
 * @param {Request} deal
 * @param {{ game: Sheet, ours: boolean, together: boolean, covered: boolean }} answer
 *   `together`: both were dealt at about one time. `covered`: all of this deal's people have seats.
 */
export function dealAnswered(state, deal, { game, ours, together, covered }) {
  const { sheet } = overlay(state, deal.game);
  const hasResult = eatenSeats(sheet).length > 0;
  const isSame = looksTheSame(state, deal.game, game, together);
  const isUnplayed = state.outbox.every((request) => request === deal) && deal.kind === "deal";
  if (ours) joinGame(state, deal, game, true);
  else if (isUnplayed && deal.reseated && (!isSame || (deal.others?.length && !covered)))
    giveUpDeal(state, deal, covered);
  else if (!isSame) deal.doubt = { tag: "rival", rival: game };
  else if (!hasResult || deal.rivalAt === game.version) joinGame(state, deal, game, false);
  else {
    // The other phone may have played apart too, and be only now sending the hands that differ.
    deal.rivalAt = game.version;
    state.failedAt = state.now;
  }
}

/**
 * Another phone's lobby was quicker. Unless that seated everyone, this one opens again on its list.
 * @param {State} state
 * @param {Request & { kind: "deal" }} deal
 * @param {boolean} covered
 */
function giveUpDeal(state, { id, game, after, others = [], waiting = [] }, covered) {
  const { players, rules } = state.games[game];
  const people = [...players, ...others.flatMap((table) => table.players), ...waiting];
  const faces = distinctFaces(people);
  const rows = people.map((who, at) =>
    isNewcomer(who) && !who.guest ? { text: who.name, face: faces[at] } : { text: "", who },
  );
  withdraw(state, [id]);
  state.drafts = state.drafts.filter((draft) => draft.game !== game);
  showGame(state, after in state.games ? after : "");
  notify(state, { tag: "dealt-elsewhere" });
  if (covered) return;
  const { date } = state.club.night;
  state.lobby = { date, rows, rules, offered: people, way: "mixed", isStarting: true };
  state.view = "lobby";
}

/**
 * In all the games that the server has not heard of, except any in which both sit.
 * @param {State} state
 * @param {string} id
 * @param {Person} player
 */
export function replacePlayer(state, id, player) {
  /** @param {Person} each */
  const replaced = (each) => (each.id === id ? player : each);
  const drafts = [...state.drafts, ...(state.correction ? [state.correction] : [])];
  for (const deal of state.outbox) {
    if (deal.kind !== "deal") continue;
    const sheet = state.games[deal.game];
    if (sheet.players.some((each) => each.id === player.id)) continue;
    const missing = deal.doubt?.tag === "refused" && !deal.doubt.aside && deal.doubt.seat;
    if (missing && sheet.players[missing - 1].id === id) delete deal.doubt;
    for (const table of [sheet, ...(deal.others ?? [])])
      table.players = table.players.map(replaced);
    deal.waiting &&= deal.waiting.map(replaced);
    deal.gone &&= deal.gone.map((each) => (each === id ? player.id : each));
    const requests = state.outbox.filter(({ game }) => game === deal.game);
    const addresses = [
      ...requests.flatMap((request) => (request.kind === "left" ? [request] : [])),
      ...requests.flatMap(({ hands }) => hands),
      ...drafts.filter(({ game }) => game === deal.game),
    ];
    for (const address of addresses) if (address.player === id) address.player = player.id;
  }
  for (const { said } of state.errands) {
    if ("player" in said && said.player === id) said.player = player.id;
  }
}

/**
 * Gives all that was addressed to the phone's own game to the server's.
 * @param {State} state
 * @param {Request} deal
 * @param {Sheet} game
 * @param {boolean} isOurs then the seats are the same, even if a player was merged meanwhile
 */
export function joinGame(state, deal, game, isOurs) {
  const local = deal.game;
  /** @param {{ seat: number, player: string }} address */
  function readdress(address) {
    if (isOurs) address.player = game.players[address.seat - 1].id;
    else
      address.seat = game.players.findIndex(({ id }) => id === address.player) + 1 || address.seat;
  }

  // The server has now given the newcomers ids, which the later games need too.
  state.games[local].players.forEach((person, index) => {
    const known = isOurs
      ? game.players[index]
      : game.players.find((each) => samePerson(each, person));
    if (known && (isNewcomer(person) || "byName" in deal)) replacePlayer(state, person.id, known);
  });
  // Undo can still take back a game that this phone dealt.
  if (isOurs) state.outbox = state.outbox.filter((request) => request !== deal);
  else withdraw(state, [deal.id]);
  acceptGame(state, game);
  const drafts = [...state.drafts, ...(state.correction ? [state.correction] : [])];
  drafts.filter((draft) => draft.game === local).forEach(readdress);
  for (const request of state.outbox) {
    if (request.game === local) request.hands.forEach(readdress);
    if (request.game === local && request.kind === "left") readdress(request);
    if ("after" in request && request.after === local) request.after = game.id;
  }
  for (const each of [...state.outbox, ...state.actions, ...drafts]) {
    if (each.game === local) each.game = game.id;
  }
  if (state.following === local) state.following = game.id;
  if (state.pin?.game === local) state.pin = null;
  if (state.showing !== local) return;
  if (isOurs || sameSeats(state.games[local], game)) state.showing = game.id;
  else showGame(state, game.id);
}

/**
 * @param {State} state
 * @param {string} local
 * @param {Sheet} rival
 * @param {boolean} dealtTogether
 */
function looksTheSame(state, local, rival, dealtTogether) {
  const { sheet } = overlay(state, local);
  const hands = handsOn(sheet);
  const differs = hands.some((hand) => {
    const theirs = handAt(rival, hand);
    return theirs && hand.cards && !mergedHand(theirs, hand.cards);
  });
  // Hands that the other game merely lacks may be those of the game before it, or after.
  const isLikely = dealtTogether || !hands.length || hands.some((hand) => handAt(rival, hand));
  return sameSeats(sheet, rival) && !differs && isLikely;
}

/**
 * @param {Sheet} one
 * @param {Sheet} other
 */
function sameSeats(one, other) {
  return (
    one.players.length === other.players.length &&
    one.players.every((person, index) => samePerson(person, other.players[index]))
  );
}
