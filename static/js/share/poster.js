// What is shared of a night or a game, before it becomes a picture or a text. It holds no link.
import { gettext, isolated, ngettext } from "../lib/gettext.js";
import { rankLetter } from "../lib/card_letters.js";
import { nightFaces, podiumSteps } from "../night/score.js";
import { dateAndGames, dateSaid, highlightsOf, nightHeadline, someOf } from "../night/phrases.js";
import { nameSaid } from "../lib/names.js";

/**
 * @typedef {import("../night/score.js").Night} Night
 * @typedef {import("../night/score.js").Named} Named
 * @typedef {import("../rules/faces.js").Face} Face
 * @typedef {Named & Face & { total: number, hands: string[][] }} Finisher
 * @typedef {{ club: string | null, date: string, players: Finisher[] }} FinishedGame winner first
 * @typedef {{ night: Night } | { game: FinishedGame }} Shared
 *
 * @typedef {object} Row
 * @property {string} place
 * @property {string} name
 * @property {Face} face
 * @property {number} figure wins, or a game's total
 * @property {string} said the figure with its unit
 * @property {string[][]} [hands] only in a game
 *
 * @typedef {object} Poster
 * @property {string} title
 * @property {string} subtitle
 * @property {string} headline
 * @property {Face | null} winner of a game
 * @property {boolean} isTaken the night has ended, so its top step is crowned
 * @property {{ names: string, wins: number, unit: string, faces: Face[] }[]} steps
 * @property {Row[]} rows
 * @property {import("../night/phrases.js").Highlight[]} highlights
 */

/** @type {Record<string, string>} */
const PIP_OF_SUIT = { S: "♠", H: "♥", D: "♦", C: "♣" };

/**
 * @param {Shared} shared
 * @returns {Poster}
 */
export function posterOf(shared) {
  return "night" in shared ? nightPoster(shared.night) : gamePoster(shared.game);
}

/** @param {Poster} poster */
export function posterText({ title, subtitle, headline, rows, highlights }) {
  /** @param {string[]} cards */
  const written = (cards) =>
    cards
      .map(faceOf)
      .map(({ rank, pip }) => rank + pip)
      .join(" ");
  const places = rows.map(({ place, name, said }) => `${place} ${isolated(name)}: ${said}`);
  const facts = highlights.map(
    (fact) => `${fact.title}: ${fact.who}, ${written(fact.cards) || fact.detail}`,
  );
  const heading = [`🦈 ${isolated(title)}`, subtitle].filter(Boolean).join(" · ");
  const parts = [[heading, headline], places, facts];
  const text = parts
    .filter((lines) => lines.length)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
  // The marks around a name matter only to right-to-left letters, and some apps show them as boxes.
  return text.replace(/\u2068([^\u2069\u0590-\u08ff\ufb1d-\ufefc]*)\u2069/g, "$1");
}

/** @param {string} code such as 10H, K or JOKER=5 */
export function faceOf(code) {
  const [, called] = code.split("=");
  if (called) return { rank: called, pip: "★" };
  const pip = PIP_OF_SUIT[code.slice(-1)] ?? "";
  const rank = pip ? code.slice(0, -1) : code;
  return { rank: rankLetter(rank), pip };
}

/**
 * @param {Night} night
 * @returns {Poster}
 */
function nightPoster(night) {
  const { players } = night;
  const faces = nightFaces(night);
  return {
    title: night.club ?? gettext("The Shark Attack"),
    subtitle: dateAndGames(night),
    headline: nightHeadline(night),
    winner: null,
    isTaken: night.ended,
    steps: podiumSteps(night).map((step) => ({
      names: someOf(step),
      wins: step[0].wins,
      unit: ngettext("win", "wins", step[0].wins),
      faces: step.map(({ id }) => faces[id]),
    })),
    rows: players.map((runner) => ({
      place: `${players.findIndex(({ wins }) => wins === runner.wins) + 1}.`,
      name: nameSaid(runner),
      face: faces[runner.id],
      figure: runner.wins,
      said: ngettext("%(num)s win", "%(num)s wins", runner.wins),
    })),
    highlights: highlightsOf(night),
  };
}

/**
 * @param {FinishedGame} game
 * @returns {Poster}
 */
function gamePoster({ club, date, players }) {
  return {
    title: club ?? gettext("The Shark Attack"),
    subtitle: date && dateSaid(date),
    headline: gettext("%(name)s wins", { name: isolated(nameSaid(players[0])) }),
    winner: players[0],
    isTaken: false,
    steps: [],
    rows: players.map((finisher, index) => ({
      place: `${index + 1}.`,
      name: nameSaid(finisher),
      face: finisher,
      figure: finisher.total,
      said: ngettext("%(num)s point", "%(num)s points", finisher.total),
      hands: finisher.hands,
    })),
    highlights: [],
  };
}
