// The lobby's list of who is playing. Until someone touches it, it follows who is here.
import { distinct, isNewcomer, nameKey, samePerson } from "../lib/names.js";
import { overlay } from "../live/outbox/overlay.js";
import { benchOf, eveningOf, playingAt } from "../night/evening.js";
import { USUAL_PLAYERS, rulesAfter } from "../rules/dealing.js";
import { nextPlayers } from "../rules/rotation.js";
import { isOver } from "../rules/sheet.js";
import { newFace } from "./new_faces.js";
import { CROWD } from "./table_plans.js";

/**
 * @import { Person } from "../lib/names.js"
 * @import { State } from "../live/state/state.js"
 * @import { Face } from "../rules/faces.js"
 * @import { Rules } from "../rules/sheet.js"
 *
 * @typedef {{ text: string, who?: Person, isHere?: boolean, face?: Face }} Row
 *   A box: a known person, or else a typed name. The `face` is that name's, if it is new to the club.
 * @typedef {"one" | "four" | "several"} Layout all at one table, four at a time, or several tables
 *
 * @typedef {object} Lobby
 * @property {string} date of its night
 * @property {Row[]} rows
 * @property {Person[]} offered those whom the list has taken in by itself, and does not take in again
 * @property {Rules} rules
 * @property {Layout} [layout] once someone has chosen it
 * @property {"list" | "plan" | "rules"} [panel] likewise
 * @property {"mixed" | "leaders"} way
 * @property {string[][]} [plan] several tables, once two people have been swapped
 * @property {string} [picked] the first of two to swap
 * @property {number} [typingIn] the box that no arrival may take
 * @property {boolean} [isStarting] `Start game` was tapped, so whatever is in its way is asked about
 * @property {boolean} [isSpeltAsMeant]
 * @property {boolean} [isBeside] the table has said that this game is played beside a running one
 */

/**
 * @param {State} state
 * @returns {Lobby}
 */
export function lobbyOf(state) {
  const { date } = state.club.night;
  if (state.lobby?.date === date) return state.lobby;
  const { sheet } = overlay(state);
  const rules = state.showing ? rulesAfter(sheet) : state.club.rules;
  /** @type {Lobby} */
  const lobby = { date, rows: [], offered: [], rules: { ...rules }, way: "mixed" };
  takeArrivals(state, lobby);
  return lobby;
}

/**
 * Brings the list in line with those who have come, gone or changed their names.
 * @param {State} state
 * @param {Lobby} lobby
 */
export function takeArrivals(state, lobby) {
  const { here } = eveningOf(state);
  /** @param {Person} who */
  const asHere = (who) => here.find((person) => samePerson(person, who));
  lobby.offered = lobby.offered.map((who) => asHere(who) ?? who);
  for (const row of lobby.rows) {
    const { who } = row;
    const current = who && asHere(who);
    if (current) Object.assign(row, { who: current, isHere: true });
    else if (who && row.isHere) {
      Object.assign(row, { who: undefined, isHere: false });
      lobby.offered = lobby.offered.filter((each) => !samePerson(each, who));
    }
  }
  for (const person of candidates(state)) {
    if (lobby.offered.some((each) => samePerson(each, person))) continue;
    const listed = lobby.rows.findIndex((row) => holds(row, person));
    // "Ann" may be on its way to "Anna".
    if (listed === lobby.typingIn) continue;
    if (listed >= 0 || addPerson(lobby, person, !!asHere(person))) lobby.offered.push(person);
  }
  while (lobby.rows.length < USUAL_PLAYERS) lobby.rows.push({ text: "" });
  if (lobby.rows.every(isFilled) && lobby.rows.length < CROWD.most) lobby.rows.push({ text: "" });
  giveFaces(state, lobby, here);
}

/**
 * A new name or guest keeps the face that it was given, unless someone comes who has it already.
 * @param {State} state
 * @param {Lobby} lobby
 * @param {Person[]} here
 */
function giveFaces(state, lobby, here) {
  const rows = lobby.rows.filter(isFilled);
  const people = peopleIn(state, lobby);
  people.forEach((person, at) => {
    if (!isNewcomer(person) || here.some(({ id }) => id === person.id)) return;
    const others = [...here, ...people.filter((_, index) => index !== at)];
    const face = newFace(state.club, others, person);
    people[at] = { ...person, ...face };
    Object.assign(rows[at], rows[at].who ? { who: people[at] } : { face });
  });
}

/**
 * Into the first empty box that nobody is typing in.
 * @param {Lobby} lobby
 * @param {Person} who
 * @returns {boolean} whether there was room
 */
export function addPerson({ rows, typingIn }, who, isHere = false) {
  const empty = rows.findIndex((row, index) => !isFilled(row) && index !== typingIn);
  const index = empty < 0 ? rows.length : empty;
  if (index < CROWD.most) rows[index] = { text: "", who, isHere };
  return index < CROWD.most;
}

/**
 * @param {Row} row
 * @param {Person} person
 */
export function holds({ who, text }, person) {
  return who ? samePerson(who, person) : !person.guest && nameKey(text) === nameKey(person.name);
}

/**
 * An empty box is no seat. A typed name is the club's player of that name, or else a newcomer.
 * @param {State} state
 * @param {Lobby} lobby
 * @returns {Person[]}
 */
export function peopleIn(state, { rows }) {
  const known = rows.some(({ text }) => text) ? knownPeople(state) : [];
  return rows.filter(isFilled).map(({ who, text, face }) => {
    const name = text.replace(/\p{Cc}/gu, " ").trim();
    const key = nameKey(name);
    const named = who ?? known.find((person) => nameKey(person.name) === key);
    return named ?? { id: `new-name-${key}`, name, ...face };
  });
}

/**
 * Everyone whom a typed name may mean: those who are here first.
 * @param {State} state
 */
export function knownPeople(state) {
  const { regulars, usual } = state.club;
  return distinct([...eveningOf(state).here, ...usual, ...regulars]).filter(({ guest }) => !guest);
}

/**
 * A new person, numbered after their seat unless a guest has gone by that tonight.
 * @param {State} state
 * @param {Person[]} seated before them
 * @returns {Person}
 */
export function newGuest(state, seated) {
  const { night, guests } = state.club;
  const { here } = eveningOf(state);
  const others = [...seated, ...night.players, ...guests, ...here];
  const unsent = Object.values(state.games).filter(({ id }) => !overlay(state, id).sheet.isPast);
  const taken = [...others, ...unsent.flatMap(({ players }) => players)].map(({ guest }) => guest);
  let number = seated.length + 1;
  while (taken.includes(number)) number++;
  const face = newFace(state.club, [...here, ...seated]);
  return { id: `new-guest-${number}`, name: `Player ${number}`, guest: number, ...face };
}

/**
 * Whether the game on show is one of several tables, so that the lobby is for their next round.
 * @param {State} state
 */
export function isBetweenTables(state) {
  return eveningOf(state).tables.some(({ game, together }) => together && game === state.showing);
}

/** @param {Row} row */
export function isFilled({ who, text }) {
  return !!who || /[\p{L}\p{N}\p{S}\p{P}]/u.test(text);
}

/**
 * Those who would play if nobody chose, in the order of their seats.
 * @param {State} state
 */
function candidates(state) {
  const evening = eveningOf(state);
  const { sheet } = overlay(state);
  const playing = playingAt(evening.tables);
  if (isBetweenTables(state)) return evening.here.filter(({ id }) => !playing.includes(id));
  const bench = benchOf(evening, sheet);
  if (!state.showing || !isOver(sheet))
    return distinct([...(evening.seatings.length ? [] : state.club.usual), ...bench.coming]);
  const staying = nextPlayers(sheet, bench, true);
  const next = sheet.abandoned ? staying : nextPlayers(sheet, bench);
  return distinct([...next, ...bench.coming, ...staying]);
}
