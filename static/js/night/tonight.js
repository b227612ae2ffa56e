// The night as this phone knows it: the server's score, with its own games and words laid over it.
import { say } from "../live/outbox/errands.js";
import { overlay, unsentGames } from "../live/outbox/overlay.js";
import { isRefused } from "../live/outbox/request.js";
import { sumOf } from "../rules/cards.js";
import { distinctFaces } from "../rules/faces.js";
import { copyOf, handsOn, placeOf, totalOf, winnerOf } from "../rules/sheet.js";
import { targetReached } from "./score.js";

/**
 * @import { State } from "../live/state/state.js"
 * @import { Word } from "../live/outbox/errands.js"
 * @import { Sheet } from "../rules/sheet.js"
 * @import { Feat, Night } from "./score.js"
 */

// With the hour that the end of summer time adds.
const LONGEST_NIGHT_MS = 25 * 3600 * 1000;

/** @param {State} state */
export function nightOf(state) {
  const refused = state.outbox.filter(isRefused).map(({ game }) => game);
  const unsent = unsentGames(state).filter((id) => !refused.includes(id));
  // A game that the server neither counts nor waits for is an old or an abandoned one.
  const held = [...new Set([...unsent, state.showing])]
    .filter((id) => id in state.club.night.counted || unsent.includes(id))
    .map((id) => overlay(state, id).sheet);
  const night = { ...state.club.night };
  for (const errand of state.errands) {
    if (errand.kind === "night" && errand.date === night.date) Object.assign(night, errand.said);
  }
  return withOwnGames(
    night,
    held.filter((sheet) => isOfNight(night, sheet)),
  );
}

/**
 * An imported game may have no date, so only the server can say that it counts.
 * @param {Night} night
 * @param {Sheet} sheet
 */
function isOfNight({ since, counted }, { id, isPast, imported, playedAt = "" }) {
  const isAhead = Date.parse(playedAt) - Date.parse(since) >= LONGEST_NIGHT_MS;
  return !isPast && (id in counted || !(imported || isAhead));
}

/**
 * @param {Night} fromServer
 * @param {Sheet[]} sheets tonight's, in the order in which they were dealt
 */
export function withOwnGames(fromServer, sheets) {
  const night = copyOf(fromServer);
  for (const sheet of sheets) {
    if (sheet.id in night.counted || !sheet.abandoned) countGame(night, sheet);
  }
  night.ended = night.word ?? targetReached(night);
  // As the server does, so that the race keeps its order when the games arrive.
  night.players.sort(
    (one, other) => other.wins - one.wins || one.name.localeCompare(other.name, "en"),
  );
  return night;
}

/**
 * @param {State} state
 * @param {Word} said
 */
export function sayOfNight(state, said) {
  say(state, { kind: "night", said });
}

/**
 * Opens an ended night again. A target that nobody has reached yet still stands.
 * @param {State} state
 */
export function playOn(state) {
  const night = nightOf(state);
  if (night.ended) sayOfNight(state, { word: targetReached(night) ? false : null });
}

/**
 * The table chose to play on past the old target, and not past this one.
 * @param {State} state
 * @param {number} wins 0 for none
 */
export function setTarget(state, wins) {
  const playsOn = nightOf(state).word === false;
  sayOfNight(state, { target: wins || null, ...(playsOn && { word: null }) });
}

/**
 * For its picture, which has a date only if the game is of this night.
 * @param {Night} night
 * @param {Sheet} sheet
 */
export function finishedGame(night, sheet) {
  const { club } = night;
  const date = isOfNight(night, sheet) ? night.date : "";
  const faces = distinctFaces(sheet.players);
  const players = sheet.players.map((player, index) => ({
    ...player,
    ...faces[index],
    place: placeOf(sheet, index + 1) ?? 0,
    total: totalOf(sheet, index + 1),
    hands: handsOn(sheet).flatMap(({ seat, cards }) => (seat === index + 1 ? [cards] : [])),
  }));
  return { club, date, players: players.sort((one, other) => one.place - other.place) };
}

/**
 * @param {Night} night
 * @param {Sheet} sheet
 */
function countGame(night, sheet) {
  const runners = sheet.players.map((player) => runnerFor(night, player));
  const winner = runners[(winnerOf(sheet) ?? 0) - 1];
  const counted = night.players.find(({ id }) => id === night.counted[sheet.id]);
  night.counted[sheet.id] = winner?.id ?? null;
  if (counted) counted.wins--;
  if (winner) winner.wins++;
  // The highlights of a game that was counted before are put right by the server.
  if (!winner || counted) return;

  const [first] = sheet.rounds;
  if (first.eaten && first.reason !== "left") runners[first.eaten - 1].eatenFirst++;
  for (const { seat, cards } of handsOn(sheet)) {
    if (sumOf(cards) < (night.bestHand?.figure ?? Infinity)) night.bestCards = cards;
    night.bestHand = withFigure(night.bestHand, sumOf(cards), runners[seat - 1].id);
  }
  sheet.rounds.forEach(({ seats, eaten, reason }, index) => {
    if (!eaten || reason === "left") return;
    for (const seat of seats.filter((each) => each !== eaten)) {
      const margin = totalOf(sheet, eaten, index + 1) - totalOf(sheet, seat, index + 1);
      if (margin >= 0)
        night.closestEscape = withFigure(night.closestEscape, margin, runners[seat - 1].id);
    }
  });
}

/**
 * @param {Night} night
 * @param {Sheet["players"][0]} player
 */
function runnerFor({ players }, player) {
  const known = players.find(({ id }) => id === player.id);
  if (known) return known;
  const runner = { ...player, number: players.length, wins: 0, eatenFirst: 0 };
  players.push(runner);
  return runner;
}

/**
 * The lower figure holds, and an equal one is shared.
 * @param {Feat | null} feat
 * @param {number} figure
 * @param {string} player
 */
function withFigure(feat, figure, player) {
  if (!feat || figure < feat.figure) return { figure, holders: [player] };
  return figure === feat.figure
    ? { figure, holders: [...new Set([...feat.holders, player])] }
    : feat;
}
