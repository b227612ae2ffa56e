// `Start game`: which tables the list makes, what stands in their way, and the deal.
import { bareLetters, distinct, isNewcomer, nameKey, samePerson } from "../lib/names.js";
import { overlay } from "../live/outbox/overlay.js";
import { enqueue } from "../live/outbox/queue.js";
import { showGame } from "../live/state/state.js";
import { eveningOf } from "../night/evening.js";
import { nightOf, playOn } from "../night/tonight.js";
import { MOST_SEATS, USUAL_PLAYERS, newGame, nextDealer } from "../rules/dealing.js";
import { winnerOf } from "../rules/sheet.js";
import { isBetweenTables, knownPeople, newGuest, peopleIn } from "./list.js";
import { CROWD, planTables } from "./table_plans.js";

/**
 * @import { Person } from "../lib/names.js"
 * @import { Table } from "../live/state/club.js"
 * @import { State } from "../live/state/state.js"
 * @import { Layout, Lobby } from "./list.js"
 *
 * @typedef {(
 *   | { tag: "too-long" | "twice", person: Person }
 *   | { tag: "spelling", pairs: { typed: Person, regular: Person }[] }
 *   | { tag: "running", table: Table, playing: Person[] }
 * )} Obstacle `playing` are those on the list who are in a running game
 */

export const FEWEST_SEATS = 2;
export const LONGEST_NAME = 40;
// Spreads a serial over [0, 1), so that every phone draws the same plan until the next deal.
const GOLDEN = 0.6180339887;

/**
 * The ways to seat so many people.
 * @param {number} count
 * @returns {Layout[]}
 */
export function layoutsFor(count) {
  /** @type {[Layout, boolean][]} */
  const fitting = [
    ["one", count <= MOST_SEATS],
    ["four", count > USUAL_PLAYERS],
    ["several", count >= CROWD.least],
  ];
  return fitting.flatMap(([layout, fits]) => (fits ? layout : []));
}

/**
 * The chosen one while it fits. Else the night goes on as it has been played, or everyone plays.
 * @param {State} state
 * @param {Lobby} lobby
 */
export function layoutOf(state, lobby) {
  const fitting = layoutsFor(peopleIn(state, lobby).length);
  const { sheet } = overlay(state);
  const wasFour = winnerOf(sheet) && !sheet.isPast && sheet.players.length <= USUAL_PLAYERS;
  const soFar = isBetweenTables(state) ? "several" : wasFour && "four";
  const wishes = [lobby.layout, soFar, "one", "several"];
  return /** @type {Layout} */ (wishes.find((wish) => fitting.some((each) => each === wish)));
}

/**
 * With fewer than two names, guests fill the table.
 * @param {State} state
 * @param {Lobby} lobby
 * @returns {Person[][]}
 */
export function tablesOf(state, lobby) {
  const people = peopleIn(state, lobby);
  const layout = layoutOf(state, lobby);
  if (people.length < FEWEST_SEATS)
    while (people.length < USUAL_PLAYERS) people.push(newGuest(state, people));
  if (layout !== "several") return [layout === "four" ? people.slice(0, USUAL_PLAYERS) : people];
  const ids = distinct(people).map(({ id }) => id);
  const night = nightOf(state);
  const isKept = String(lobby.plan?.flat().sort()) === String([...ids].sort());
  const plan =
    (isKept && lobby.plan) ||
    planTables({
      people: ids,
      earlier: eveningOf(state).seatings,
      wins: Object.fromEntries(night.players.map(({ id, wins }) => [id, wins])),
      way: lobby.way,
      luck: ((state.club.latest + Number(night.date.replace(/\D/g, ""))) * GOLDEN) % 1,
    });
  return plan.map((table) => table.flatMap((id) => people.find((each) => each.id === id) ?? []));
}

/**
 * @param {State} state
 * @param {Lobby} lobby
 * @returns {Obstacle | null}
 */
export function obstacleIn(state, lobby) {
  const people = peopleIn(state, lobby);
  for (const [index, person] of people.entries()) {
    if ([...person.name].length > LONGEST_NAME) return { tag: "too-long", person };
    const first = people.findIndex(
      ({ id, name }) => id === person.id || nameKey(name) === nameKey(person.name),
    );
    if (first < index) return { tag: "twice", person };
  }
  const known = knownPeople(state);
  const pairs = people
    .filter((person) => !person.guest && !known.some(({ id }) => id === person.id))
    .flatMap((typed) => {
      const regular = known.find(({ name }) => bareLetters(name) === bareLetters(typed.name));
      return regular && isNewcomer(typed) ? { typed, regular } : [];
    });
  if (pairs.length && !lobby.isSpeltAsMeant) return { tag: "spelling", pairs };

  const running = eveningOf(state).tables.filter((table) => table.running);
  const playing = people.filter(({ id }) => running.some(({ players }) => players.includes(id)));
  const table = running.find(({ game, players }) =>
    playing.length ? players.includes(playing[0].id) : game === state.showing && !lobby.isBeside,
  );
  return table ? { tag: "running", table, playing } : null;
}

/**
 * The phone deals its own table, or the first, and the server deals the others with it.
 * @param {State} state
 * @param {Lobby} lobby
 * @param {number} luck
 */
export function deal(state, lobby, luck) {
  const people = peopleIn(state, lobby);
  const tables = tablesOf(state, lobby);
  const { sheet: last } = overlay(state);
  /** @param {Person} person */
  const isListed = (person) => people.some((each) => samePerson(each, person));
  const isRematch =
    tables.length === 1 && winnerOf(last) && !last.next && last.players.some(isListed);
  const game = `new-${state.freshId}`;
  const sheets = tables.map((players, index) => {
    const byLot = Math.floor((luck * (index + 1) * players.length) % players.length) + 1;
    return newGame(game, players, lobby.rules, isRematch ? nextDealer(last, players) : byLot);
  });
  const own = sheets.find(({ players }) => players.some(({ id }) => id === state.me)) ?? sheets[0];
  // Whoever is left off the list of a new table may be playing on at their own.
  const isNewTable = !isRematch && tables.length === 1;
  const elsewhere = eveningOf(state).tables.filter(({ running }) => running || isNewTable);
  const gone = lobby.offered.filter(
    (person) => !isListed(person) && !elsewhere.some(({ players }) => players.includes(person.id)),
  );
  // The lobby has said that the night is over.
  playOn(state);
  state.errands = state.errands.filter(
    (errand) => errand.kind !== "presence" || !people.some(({ id }) => id === errand.said.player),
  );
  state.games[game] = own;
  enqueue(state, {
    kind: "deal",
    game,
    after: isRematch ? last.id : "",
    dealtAt: state.now,
    latest: state.club.latest,
    onward: false,
    reseated: true,
    waiting: people.filter((person) => !tables.flat().some(({ id }) => id === person.id)),
    gone: gone.map(({ id }) => id),
    others: sheets.flatMap(({ players, rules, dealer }, index) =>
      sheets[index] === own ? [] : { players, rules, dealer },
    ),
    place: sheets.indexOf(own),
    hands: [],
  });
  showGame(state, game);
  state.view = state.lobby = state.following = null;
  // No other phone can hear of this game, so the pad goes round the table.
  if (!state.linked) state.club.phones = [];
}
