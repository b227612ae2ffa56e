// Dealing a game from names, as services/night/seating.py does on the server.
import { nameSaid } from "../../lib/names.js";
import { gettext } from "../../lib/gettext.js";
import { enqueue } from "../../live/outbox/queue.js";
import { USUAL_PLAYERS, nextDealer } from "../../rules/dealing.js";
import { newRound } from "../../rules/sheet.js";
import { showGame } from "../../live/state/state.js";

/**
 * @import { Player, Rules, Sheet } from "../../rules/sheet.js"
 * @import { State } from "../../live/state/state.js"
 * @typedef {{ after: string, names: string[], rules: Rules }} Seating `after` is empty for a first game
 */

const FEWEST_SEATS = 2;
export const MOST_SEATS = 8;
const LONGEST_NAME = 40;

/**
 * @param {Sheet} [last]
 * @returns {Seating}
 */
export function seatingAfter(last) {
  if (!last)
    return { after: "", names: [], rules: { deal: "classic", jokers: false, ties: "high-card" } };
  const deal = last.players.length > USUAL_PLAYERS ? "classic" : last.rules.deal;
  return { after: last.id, names: last.players.map(nameSaid), rules: { ...last.rules, deal } };
}

/** @param {string} name */
export function nameKey(name) {
  return name.normalize("NFC").trim().toLowerCase().replace(/\s+/g, " ");
}

/**
 * Equal for names that differ only in case, accents, spaces or punctuation.
 * @param {string} name
 */
export function bareLetters(name) {
  return (
    nameKey(name)
      .normalize("NFKD")
      .replace(/[^\p{L}\p{N}]/gu, "") || nameKey(name)
  );
}

/** @param {number} number */
function guestNumbered(number) {
  return {
    id: `new-guest-${number}`,
    name: gettext("Player %(number)s", { number }),
    guest: number,
  };
}

/**
 * A guest for the seat, numbered after it unless someone goes by that.
 * @param {number} seat
 * @param {string[]} names
 */
export function freshGuest(seat, names) {
  let number = seat;
  while (names.map(nameKey).includes(nameKey(guestNumbered(number).name))) number++;
  return guestNumbered(number);
}

/**
 * An empty box is no seat, and with fewer than two names guests fill up the table.
 * @param {string[]} typed
 * @param {Player[]} known
 * @returns {Player[]}
 */
export function playersFor(typed, known) {
  const names = typed.map((name) => name.trim()).filter(Boolean);
  const seats = names.length < FEWEST_SEATS ? USUAL_PLAYERS : names.length;
  while (names.length < seats) names.push(freshGuest(names.length + 1, names).name);
  const guests = Array.from({ length: 2 * MOST_SEATS }, (_, index) => guestNumbered(index + 1));
  return names.map((name) => {
    const person = [...known, ...guests].find((each) => nameKey(each.name) === nameKey(name));
    return person ?? { id: `new-name-${nameKey(name)}`, name };
  });
}

/**
 * Why the server would refuse these seats; empty if it would not.
 * @param {Player[]} players
 */
export function faultIn(players) {
  for (const [index, { id, name }] of players.entries()) {
    if ([...name].length > LONGEST_NAME) {
      return gettext("The name “%(name)s” is too long: the most is %(most)s characters.", {
        name,
        most: LONGEST_NAME,
      });
    }
    if (players.findIndex((other) => other.id === id) < index) {
      return gettext("%(name)s has two seats. Add a letter to tell two people apart.", { name });
    }
  }
  return "";
}

/**
 * @param {Player[]} players
 * @param {Rules} rules
 * @param {Sheet | undefined} last
 * @param {{ at: number, luck: number }} occasion
 * @returns {Sheet}
 */
export function sheetFor(players, rules, last, { at, luck }) {
  return {
    id: `new-${at.toString(36)}${luck.toString(36).slice(2, 10)}`,
    version: 0,
    next: null,
    players,
    rules: { ...rules, deal: players.length > USUAL_PLAYERS ? "reshuffle" : rules.deal },
    dealer: last ? dealerAmong(last, players) : Math.floor(luck * players.length) + 1,
    abandoned: false,
    rounds: [newRound(players.map((_, index) => index + 1))],
    changed: {},
  };
}

/**
 * The deal passes to the next seat, and stays with that seat's player if they have moved.
 * @param {Sheet} last
 * @param {Player[]} players
 */
function dealerAmong(last, players) {
  const [was, now] = [last.players, players].map((seated) => seated.map(({ id }) => id));
  for (let step = 0; step < was.length; step++) {
    const index = (last.dealer + step) % was.length;
    if (now.includes(was[index])) return now.indexOf(was[index]) + 1;
    if (now.length === was.length && !was.includes(now[index])) return index + 1;
  }
  return Math.min(nextDealer(last), now.length);
}

/**
 * @param {State} state
 * @param {Sheet} sheet
 * @param {string} after
 */
export function dealSeated(state, sheet, after) {
  state.games[sheet.id] = sheet;
  const deal = {
    id: sheet.id,
    game: sheet.id,
    after,
    dealtAt: state.now,
    onward: false,
    reseated: true,
  };
  enqueue(state, { kind: "deal", ...deal, hands: [] });
  showGame(state, sheet.id);
}

/**
 * Gives a refused game's seats to other players, and likewise in the games that the phone dealt later.
 * @param {State} state
 * @param {string} id
 * @param {Player[]} players
 */
export function reseat(state, id, players) {
  const before = state.games[id].players;
  const deals = state.outbox.flatMap((request) => (request.kind === "deal" ? request : []));
  for (const deal of deals.slice(deals.findIndex(({ game }) => game === id))) {
    const sheet = state.games[deal.game];
    const seated = sheet.players.map(
      (player) => players[before.findIndex((each) => each.id === player.id)] ?? player,
    );
    if (new Set(seated.map((player) => player.id)).size < seated.length) continue;
    sheet.players = seated;
    const hands = state.outbox
      .filter(({ game }) => game === sheet.id)
      .flatMap((request) => request.hands);
    const drafts = state.drafts.filter(({ game }) => game === sheet.id);
    for (const address of [...hands, ...drafts]) address.player = seated[address.seat - 1].id;
    deal.reseated = true;
    delete deal.doubt;
  }
  state.actions = [];
}
