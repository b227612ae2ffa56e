// The TV as the host: the lobby, one table or several, the race and the podium.
import { h } from "../../lib/dom.js";
import { colourClass } from "../../lib/face.js";
import { distinctFaces } from "../../rules/faces.js";
import { nameSaid } from "../../lib/names.js";
import { gettext, isolated, ordinal } from "../../lib/gettext.js";
import { gamesFinished } from "../../night/score.js";
import { nightOf } from "../../night/tonight.js";
import { podium, race } from "../../night/view.js";
import { withWins } from "../../night/wins.js";
import {
  dateAndGames,
  firstTo,
  nightHeadline,
  someOf,
  stillPlaying,
  whoNeedsOneMore,
} from "../../night/phrases.js";
import { eatenSeats, lastOf, placeOf, totalOf, winnerOf } from "../../rules/sheet.js";
import { heading, seats } from "./board.js";
import { nameAt, nameTag } from "./labels.js";
import { leadInFinal } from "./finalists.js";
import { announcement, challenge, instruction, roundTitle } from "./phrases.js";
import { finalScore, whatNext } from "./results.js";
import { roundHands, shark } from "./reveal.js";

/**
 * @import { Child } from "../../lib/dom.js"
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { State } from "../state/state.js"
 *
 * @typedef {{ scene: string, title: Child[], show: Child[], side: Child[] }} TvScreen
 */

// As in templates/night/tv.html.
const MOST_IN_LARGE_TYPE = 14;

/**
 * Whether tonight's people are too many for type that is read across a room.
 * @param {State} tv
 */
export function isCrowd({ club: { night, here } }) {
  return (night.players.length || here.length) > MOST_IN_LARGE_TYPE;
}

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
  const trouble = tv.linked ? "" : gettext("No connection: this may be out of date");
  /** @param {string} said */
  const status = (said) =>
    h(
      "p",
      { role: "status" },
      h("span", { id: "said" }, said),
      " ",
      h("span", { id: "trouble" }, trouble),
    );
  const clubName = h("h1", {}, night.club ? isolated(night.club) : gettext("The Shark Attack"));
  const target = night.target && firstTo(night.target);

  if (night.ended && gamesFinished(night)) {
    const [headline, ...rest] = podium(night);
    const won = game && winnerOf(game) && tables.length < 2 && announcement(game);
    const last = stillPlaying(tables) || (won ? `${won} ${gettext("(this game)")}` : "");
    const title = [clubName, " ", h("small", {}, dateAndGames(night))];
    return { scene: "podium", title, show: [headline, status(last), ...rest], side: [race(night)] };
  }
  if (tables.length > 1) {
    const panels = tables.map(
      ({ number, game }) => tv.games[game] && tablePanel(number, tv.games[game]),
    );
    const grid = h("div.tables", { class: panels.length > 4 && "crowded" }, ...panels);
    const show = [null, status(nightHeadline(night)), grid];
    return {
      scene: "tables",
      title: [clubName],
      show,
      side: [h("h2", {}, target || gettext("Tonight")), ...raceAndNext(tv)],
    };
  }
  if (!game) {
    const faces = distinctFaces(tv.club.here);
    const names = tv.club.here.map((person, index) => {
      return h(
        "li",
        { class: colourClass(faces[index]), key: person.id },
        isolated(nameSaid(person)),
      );
    });
    const list = h("ul.lobby", {}, ...names);
    const show = [h("div.shark"), status(gettext("Waiting for the first deal")), list];
    return { scene: "lobby", title: [clubName, " ", h("small", {}, target || "")], show, side: [] };
  }
  return oneTable(tv, game, status(announcement(game)), tv.linked ? oddsOf(game) : {});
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
 * @param {Child} status
 * @param {Record<number, string>} odds
 * @returns {TvScreen}
 */
function oneTable(tv, sheet, status, odds) {
  const night = nightOf(tv);
  const round = roundOnTv(sheet);
  const number = Object.keys(night.counted).indexOf(sheet.id) + 1;
  const target = night.target ? firstTo(night.target) : "";
  if (winnerOf(sheet) && number) {
    const title = [
      h("h1", {}, gettext("Game %(number)s tonight", { number })),
      " ",
      h("small", {}, target),
    ];
    const [list, needed, next] = raceAndNext(tv);
    return {
      scene: "race",
      title,
      show: [shark(sheet, round), status, finalScore(sheet), list, needed],
      side: [next],
    };
  }
  const shown = withWins(sheet, night);
  const side = number ? [h("h2", {}, target || gettext("Tonight")), ...raceAndNext(tv)] : [];
  return { scene: "play", title: heading(sheet, round), show: inPlay(shown, status, odds), side };
}

/**
 * @param {Sheet} sheet
 * @param {Child} status
 * @param {Record<number, string>} odds
 */
function inPlay(sheet, status, odds) {
  if (sheet.abandoned) return [h("div.shark"), status];
  const round = roundOnTv(sheet);
  const { eaten, tied } = sheet.rounds[round - 1];
  if (tied.length) return [null, status, roundHands(sheet, round)];
  if (!eaten)
    return [seats(sheet, odds), status, h("p.next", {}, challenge(sheet) || instruction(sheet))];
  return [
    shark(sheet, round),
    status,
    roundHands(sheet, round),
    winnerOf(sheet) ? null : whatNext(sheet, round, leadInFinal(sheet, round)),
  ];
}

/**
 * A round's result stays up until the next hand is entered.
 * @param {Sheet} sheet
 */
function roundOnTv(sheet) {
  const isBetweenRounds = !Object.keys(lastOf(sheet.rounds).hands).length;
  return (isBetweenRounds && eatenSeats(sheet).length) || sheet.rounds.length;
}

/**
 * @param {State} tv
 */
function raceAndNext(tv) {
  const { club } = tv;
  const night = nightOf(tv);
  const seated = club.tables.flatMap(({ players }) => players);
  const waiting = club.here.filter(({ id }) => !seated.includes(id));
  return [
    race(night),
    h("p.hint.needed", {}, whoNeedsOneMore(night)),
    waiting.length > 0 && h("p.coming", {}, gettext("Next: %(names)s", { names: someOf(waiting) })),
  ];
}

/**
 * @param {number} number
 * @param {Sheet} sheet
 */
function tablePanel(number, sheet) {
  const winner = winnerOf(sheet);
  const state = winner
    ? gettext("%(name)s wins", { name: nameAt(sheet, winner) })
    : roundTitle(sheet, sheet.rounds.length);
  const rows = sheet.rounds[0].seats.map((seat) => {
    const place = placeOf(sheet, seat);
    const fate = place && (place === 1 ? "won" : "out");
    return h(
      "li",
      { class: fate },
      nameTag(sheet, seat),
      " ",
      h("strong", {}, place ? ordinal(place) : totalOf(sheet, seat)),
    );
  });
  const title = h("h2", {}, gettext("Table %(number)s", { number }));
  return h(
    "section",
    { class: rows.length > 5 && "crowded" },
    title,
    h("small", {}, state),
    h("ol", {}, ...rows),
  );
}
