// A night's score. It comes from web/sync/night_data.py, or from the games that a phone holds.
import { distinctFaces } from "../rules/faces.js";

/**
 * @import { Face } from "../rules/faces.js"
 * @typedef {{ name: string, guest?: number, former?: number }} Named
 * @typedef {Named & Partial<Face> & { id: string, number: number, wins: number, eatenFirst: number }} Runner
 * @typedef {{ figure: number, holders: string[] }} Feat
 *
 * @typedef {object} Night
 * @property {string | null} club its name
 * @property {string} date
 * @property {string} since when it began
 * @property {number | null} target
 * @property {boolean | null} word true once the table has ended it, false once it plays on past the target
 * @property {number} version grows with each change to the target or the word
 * @property {boolean} ended
 * @property {Runner[]} players most wins first
 * @property {Feat | null} bestHand
 * @property {string[]} bestCards
 * @property {Feat | null} closestEscape
 * @property {Record<string, string | null>} counted each game's winner, by the game's id
 */

const PODIUM_STEPS = 3;

/**
 * @param {Night} night
 * @returns {Record<string, Face>} by id, distinct among those who have played
 */
export function nightFaces({ players }) {
  const inTurn = [...players].sort((one, other) => one.number - other.number);
  const faces = distinctFaces(inTurn);
  return Object.fromEntries(inTurn.map(({ id }, at) => [id, faces[at]]));
}

/** @param {Night} night */
export function gamesFinished(night) {
  return night.players.reduce((games, runner) => games + runner.wins, 0);
}

/**
 * From the top step down. Equal wins share a step, and it takes a win to stand on one.
 * @param {Night} night
 */
export function podiumSteps({ players }) {
  const heights = [...new Set(players.map((runner) => runner.wins))].filter(Boolean);
  return heights.slice(0, PODIUM_STEPS).map((wins) => players.filter((each) => each.wins === wins));
}

/**
 * Whether the table has played on past its target, and so needs a higher one.
 * @param {Night} night
 */
export function targetPassed(night) {
  return !night.ended && targetReached(night);
}

/** @param {Night} night */
export function targetReached({ target, players }) {
  return players.some(({ wins }) => target && wins >= target);
}

/**
 * Those whose next win would end the night.
 * @param {Night} night
 */
export function oneWinShort(night) {
  if (night.ended || targetPassed(night)) return [];
  return night.players.filter((runner) => runner.wins && runner.wins + 1 === night.target);
}

/**
 * Who was eaten first most often.
 * @param {Night} night
 * @returns {Feat | null}
 */
export function sharksFavourite({ players }) {
  const figure = Math.max(0, ...players.map((runner) => runner.eatenFirst));
  const holders = players.filter((runner) => runner.eatenFirst === figure).map(({ id }) => id);
  return figure ? { figure, holders } : null;
}
