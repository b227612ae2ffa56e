// Who is here and where they sit: the club's word, with all that this phone has not sent laid over it.
import { distinct } from "../lib/names.js";
import { overlay } from "../live/outbox/overlay.js";
import { isRefused } from "../live/outbox/request.js";
import { MOST_SEATS, USUAL_PLAYERS } from "../rules/dealing.js";
import { nextPlayers } from "../rules/rotation.js";
import { isOver } from "../rules/sheet.js";

/**
 * @import { Person } from "../lib/names.js"
 * @import { Table } from "../live/state/club.js"
 * @import { State } from "../live/state/state.js"
 * @import { Request } from "../live/outbox/request.js"
 * @import { Bench } from "../rules/rotation.js"
 * @import { Sheet } from "../rules/sheet.js"
 *
 * @typedef {{ here: Person[], gone: string[], tables: Table[], seatings: string[][] }} Evening
 */

/**
 * @param {State} state
 * @returns {Evening}
 */
export function eveningOf(state) {
  const { here, gone, tables, seatings } = state.club;
  const evening = {
    here,
    gone,
    tables: tables.map((table) => ({ ...table })),
    seatings: seatings.map((seated) => seated.map((place) => here[place]?.id ?? "")),
  };
  for (const table of evening.tables) {
    if (table.game in state.games) takeResult(evening, table, overlay(state, table.game).sheet);
  }
  // The answer to a deal can come long before the club's word of it.
  const games = Object.values(state.games);
  for (const { id, serial, imported } of games) {
    if (!serial || serial <= state.club.latest || imported) continue;
    const after = games.find(({ next }) => next === id)?.id;
    takeDeal(evening, { after }, overlay(state, id).sheet);
  }
  for (const request of state.outbox) {
    if (request.kind !== "deal" || isRefused(request)) continue;
    takeDeal(evening, request, overlay(state, request.game).sheet);
  }
  for (const errand of state.errands) {
    if (errand.kind !== "presence") continue;
    const { player, here: isHere } = errand.said;
    const known = [...state.club.night.players, ...games.flatMap(({ players }) => players)];
    if (isHere)
      arrive(
        evening,
        known.filter(({ id }) => id === player),
      );
    else leave(evening, [player]);
  }
  return evening;
}

/**
 * Whom `Play again` seats. If another phone has dealt that game already, they are sitting at it.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {boolean} [same] nobody comes in
 */
export function playersAfter(state, sheet, same) {
  const evening = eveningOf(state);
  const dealt = evening.tables.find(({ game, running }) => running && game === sheet.next);
  if (!dealt || same) return nextPlayers(sheet, benchOf(evening, sheet), same);
  return dealt.players.flatMap((id) => evening.here.find((person) => person.id === id) ?? []);
}

/**
 * What the next game at a table rests on. Those who rest at another table wait for that one.
 * @param {Evening} evening
 * @param {Sheet} sheet
 * @returns {Bench}
 */
export function benchOf({ here, gone, tables, seatings }, sheet) {
  const own = sheet.players.map(({ id }) => id);
  const others = tables.filter(({ game }) => game !== sheet.id && game !== sheet.next);
  const seated = [...own, ...others.flatMap(({ players }) => players)];
  const lastSat = new Map(seatings.flatMap((ids, index) => ids.map((id) => [id, index + 1])));
  const games = seatings.filter((ids) => ids.some((id) => own.includes(id))).reverse();
  return {
    coming: here
      .filter(({ id }) => !seated.includes(id))
      .sort((one, other) => (lastSat.get(one.id) ?? 0) - (lastSat.get(other.id) ?? 0)),
    // More than four at the only table have chosen to play all together.
    room: own.length > USUAL_PLAYERS && !others.length ? MOST_SEATS : USUAL_PLAYERS,
    sat: own.map((id) => {
      const played = games.map((ids) => ids.includes(id));
      // Games in a row count first, and games in all only among equals.
      const inARow = [...played, false].indexOf(false);
      return inARow * (games.length + 1) + played.filter(Boolean).length;
    }),
    gone: [...gone, ...playingAt(others.filter(({ serial }) => serial > Number(sheet.serial)))],
  };
}

/**
 * The ids of those in a running game.
 * @param {Table[]} tables
 */
export function playingAt(tables) {
  return tables.flatMap(({ running, players }) => (running ? players : []));
}

/**
 * The lowest numbers that none of these tables has.
 * @param {Table[]} tables
 * @param {number} count
 */
export function freeNumbers(tables, count) {
  const numbers = Array.from({ length: tables.length + count }, (_, index) => index + 1);
  return numbers.filter((number) => !tables.some((each) => each.number === number)).slice(0, count);
}

/**
 * @param {Evening} evening
 * @param {Partial<Request & { kind: "deal" }>} deal
 * @param {Sheet} sheet
 */
function takeDeal(evening, { after, waiting = [], gone = [], others = [], place = 0 }, sheet) {
  if (sheet.isPast) return;
  const seatings = others.map(({ players }) => players);
  seatings.splice(place, 0, sheet.players);
  const ids = seatings.flat().map(({ id }) => id);
  const last = evening.tables.find(({ game }) => game === after);
  const staying = evening.tables.filter(
    (table) => table !== last && (table.running || !table.players.some((id) => ids.includes(id))),
  );
  const numbers = last ? [last.number] : freeNumbers(staying, seatings.length);
  const dealt = seatings.map((players, index) => ({
    number: numbers[index],
    played: 1 + (evening.tables.find(({ number }) => number === numbers[index])?.played ?? 0),
    game: index === place ? sheet.id : "",
    serial: Infinity,
    players: players.map(({ id }) => id),
    running: true,
    together: others.length > 0 || !!last?.together,
  }));
  evening.tables = [...staying, ...dealt];
  if (!sheet.abandoned) evening.seatings.push(...dealt.map(({ players }) => players));
  leave(evening, gone);
  arrive(evening, [...seatings.flat(), ...waiting]);
  takeResult(evening, dealt[place], sheet);
}

/**
 * @param {Evening} evening
 * @param {Table} table
 * @param {Sheet} sheet
 */
function takeResult(evening, table, sheet) {
  table.running = !isOver(sheet);
  if (sheet.abandoned) evening.tables = evening.tables.filter((each) => each !== table);
  leave(
    evening,
    (sheet.left ?? []).map(({ seat }) => sheet.players[seat - 1].id),
  );
}

/**
 * @param {Evening} evening
 * @param {Person[]} people
 */
function arrive(evening, people) {
  evening.here = distinct([...evening.here, ...people]);
  evening.gone = evening.gone.filter((id) => !people.some((person) => person.id === id));
}

/**
 * @param {Evening} evening
 * @param {string[]} ids
 */
function leave(evening, ids) {
  evening.here = evening.here.filter(({ id }) => !ids.includes(id));
  evening.gone = [...evening.gone, ...ids];
}
