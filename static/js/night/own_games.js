// The night as this phone knows it: the server's score, with the games that it holds laid over it.
import { sumOf } from "../rules/cards.js";
import { copyOf, handsOn, totalOf, winnerOf } from "../rules/sheet.js";

/**
 * @import { Sheet } from "../rules/sheet.js"
 * @import { Feat, Night } from "./score.js"
 */

/**
 * @param {Night} fromServer
 * @param {Sheet[]} sheets tonight's, in the order in which they were dealt
 */
export function withOwnGames(fromServer, sheets) {
  const night = copyOf(fromServer);
  for (const sheet of sheets) {
    const isNew = !(sheet.id in night.counted);
    if (isNew && sheet.abandoned) continue;
    if (isNew) night.ended = false;
    const wasReached = isReached(night);
    countGame(night, sheet);
    if (isReached(night) !== wasReached) night.ended = !wasReached;
  }
  // As the server does, so that the race keeps its order when the games arrive.
  night.players.sort(
    (one, other) => other.wins - one.wins || one.name.localeCompare(other.name, "en"),
  );
  return night;
}

/** @param {Night} night */
function isReached({ target, players }) {
  return players.some(({ wins }) => target && wins >= target);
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
