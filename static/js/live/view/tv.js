// The TV as the host: the lobby, one table or several, the race and the podium.
import { h } from "../../lib/dom.js";
import { colourClass, faceBadge } from "../../lib/face.js";
import { gettext, isolated } from "../../lib/gettext.js";
import { nameSaid } from "../../lib/names.js";
import { howToPlay } from "../../lobby/how_to_play.js";
import { dateAndGames, firstTo, nightHeadline, stillPlaying } from "../../night/phrases.js";
import { gamesFinished } from "../../night/score.js";
import { nightOf } from "../../night/tonight.js";
import { podium } from "../../night/view.js";
import { USUAL_PLAYERS } from "../../rules/dealing.js";
import { distinctFaces } from "../../rules/faces.js";
import { eatenSeats, lastOf, winnerOf } from "../../rules/sheet.js";
import { bigTable } from "./big_table.js";
import { heading } from "./board.js";
import { leadInFinal, winningMargin } from "./finalists.js";
import { colourOf, tagAmong } from "./labels.js";
import { nightPanel } from "./night_panel.js";
import { announcement, instruction, lastWin } from "./phrases.js";
import { confetti, placesList, prowl, roundHands, shark } from "./reveal.js";
import { severalTables } from "./several_tables.js";
import { caption, stage } from "./stage.js";
import { whyEaten } from "./why_eaten.js";

/**
 * @import { Child } from "../../lib/dom.js"
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { State } from "../state/state.js"
 *
 * @typedef {{ scene: string, title: Child[], show: Child[], side: Child[] }} TvScreen
 */

// As in templates/night/tv.html. From the fourth row on, faces stand beside their names.
const [FACES_IN_A_ROW, MOST_ROWS] = [4, 4];

/**
 * In every scene the status is the second child, so that a screen reader notices its changes.
 * @param {State} tv
 * @param {(sheet: Sheet) => Record<number, string>} oddsOf
 * @returns {TvScreen}
 */
export function tvScreen(tv, oddsOf) {
  const night = nightOf(tv);
  const tables = tablesOnShow(tv);
  // With no table, as just after 06:00, the last game stays on show.
  const game = tv.games[tables[0]?.game] ?? tv.games[tv.showing];
  const clubName = h("h1", {}, night.club ? isolated(night.club) : gettext("The Shark Attack"));
  const target = night.target && firstTo(night.target);

  if (night.ended && gamesFinished(night)) {
    const [headline, steps, highlights] = podium(night);
    const top = h("div.night-stage.taken", { key: "podium" }, headline, steps, confetti());
    const last = stillPlaying(tables) || (game && tables.length < 2 ? lastWin(game) : "");
    const title = [clubName, " ", h("small", {}, dateAndGames(night))];
    return {
      scene: "podium",
      title,
      show: [top, statusLine(tv, last), highlights],
      side: [nightPanel(tv)],
    };
  }
  if (tables.length > 1) {
    const show = [null, statusLine(tv, nightHeadline(night)), severalTables(tables, tv.games)];
    return { scene: "tables", title: [clubName], show, side: [nightPanel(tv)] };
  }
  if (!game) {
    const show = [
      arrivals(tv.club.here),
      statusLine(tv, gettext("Waiting for the first deal")),
      howToPlay(),
    ];
    return { scene: "lobby", title: [clubName, " ", h("small", {}, target || "")], show, side: [] };
  }
  return oneTable(tv, game, tv.linked ? oddsOf(game) : {});
}

/**
 * @param {State} tv
 * @param {string} said
 * @param {string} [colour] the class of the player whom it is about
 */
function statusLine({ linked }, said, colour) {
  return h(
    "p",
    { role: "status", class: colour },
    h("span", { id: "said" }, said),
    " ",
    h("span", { id: "trouble" }, !linked && gettext("No connection: this may be out of date")),
  );
}

/**
 * Each has a key, so only a newcomer pops in. Until someone comes, the shark has the water to itself.
 * @param {State["club"]["here"]} people
 */
function arrivals(people) {
  if (!people.length) return h("div.shark.hunting");
  const faces = distinctFaces(people);
  const names = people.map(nameSaid);
  const items = people.map(({ id }, index) =>
    h(
      "li",
      { class: colourClass(faces[index]), key: id },
      faceBadge(faces[index]),
      tagAmong(names, index),
    ),
  );
  const rows = Math.min(Math.ceil(items.length / FACES_IN_A_ROW), MOST_ROWS);
  return h("ul.arrivals", { "data-rows": rows }, ...items);
}

/**
 * A table that was dealt by itself leaves the screen once the others have played on without it.
 * @param {State} tv
 */
function tablesOnShow({ club: { tables, night } }) {
  const lately = Object.keys(night.counted).slice(-tables.length);
  return tables.filter(
    ({ game, running, together }) => running || together || lately.includes(game),
  );
}

/**
 * @param {State} tv
 * @param {Sheet} sheet
 * @param {Record<number, string>} odds
 * @returns {TvScreen}
 */
function oneTable(tv, sheet, odds) {
  const night = nightOf(tv);
  const round = roundOnTv(sheet);
  const number = Object.keys(night.counted).indexOf(sheet.id) + 1;
  const side = number ? [nightPanel(tv)] : [];
  const title =
    winnerOf(sheet) && number
      ? [h("h1", {}, gettext("Game %(number)s tonight", { number }))]
      : heading(sheet, round);
  const { seats, eaten, tied } = sheet.rounds[round - 1];
  /** @param {string} [colour] */
  const status = (colour) => statusLine(tv, announcement(sheet), colour);
  /** @type {(scene: string, ...show: Child[]) => TvScreen} */
  const screen = (scene, ...show) => ({ scene, title, show, side });
  if (sheet.abandoned) return screen("abandoned", stage(2, prowl(sheet, [])), status());
  if (!eaten && !tied.length) return screen("play", bigTable(sheet, odds), status());
  const hands = roundHands(sheet, round);
  if (tied.length) return screen("tied", stage(seats.length, prowl(sheet, tied)), status(), hands);
  const winner = winnerOf(sheet);
  const hasLongList = !!winner && sheet.players.length > USUAL_PLAYERS;
  const picture = stage(seats.length + Number(hasLongList), shark(sheet, round));
  if (winner) {
    const facts = [caption(winningMargin(sheet)), hands, placesList(sheet)];
    return screen("win", picture, status(colourOf(sheet, winner)), ...facts);
  }
  const why = caption(whyEaten(sheet, round), leadInFinal(sheet, round));
  return screen("result", picture, status(), why, hands, h("p.next", {}, instruction(sheet)));
}

/**
 * A round's result stays up until the next hand is entered.
 * @param {Sheet} sheet
 */
function roundOnTv(sheet) {
  const isBetweenRounds = !Object.keys(lastOf(sheet.rounds).hands).length;
  return (isBetweenRounds && eatenSeats(sheet).length) || sheet.rounds.length;
}
