// The TV as the host: the lobby, one table or several, the race and the podium.
import { h } from "../../lib/dom.js";
import { nameSaid } from "../../lib/names.js";
import { gettext, isolated, ordinal } from "../../lib/gettext.js";
import { podium, race } from "../../night/view.js";
import { nightColour, withWins } from "../../night/wins.js";
import {
  dateAndGames,
  firstTo,
  nightHeadline,
  someOf,
  whoNeedsOneMore,
} from "../../night/phrases.js";
import { eatenSeats, lastOf, placeOf, totalOf, winnerOf } from "../../rules/sheet.js";
import { heading, roundHands, seats, shark } from "./board.js";
import { colourOf, nameAt, nameTag } from "./labels.js";
import { leadInFinal } from "./finalists.js";
import { announcement, challenge, instruction, roundTitle } from "./phrases.js";
import { finalScore, whatNext } from "./results.js";

/**
 * @import { Child } from "../../lib/dom.js"
 * @import { Runner } from "../../night/score.js"
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Club } from "../state/state.js"
 *
 * @typedef {object} OnTv
 * @property {Club} club
 * @property {Sheet | null} game that of the first table
 * @property {Record<string, Sheet>} games by id, those of the tables too
 * @property {boolean} linked
 * @property {boolean} podiumIsUp
 * @property {Record<number, string>} odds
 *
 * @typedef {{ scene: string, title: Child[], show: Child[], side: Child[] }} TvScreen
 */

/**
 * In every scene the status is the second child, so that a screen reader notices its changes.
 * @param {OnTv} tv
 * @returns {TvScreen}
 */
export function tvScreen(tv) {
  const { night, tables } = tv.club;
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

  if (tv.podiumIsUp) {
    const [headline, ...rest] = podium(night);
    const won = tv.game && winnerOf(tv.game) && tables.length < 2 && announcement(tv.game);
    const last = won ? `${won} ${gettext("(this game)")}` : "";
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
  if (!tv.game) {
    const names = tv.club.waiting.map((person, index) => {
      return h(
        "li",
        { class: `colour-${nightColour({ number: index })}`, key: person.id },
        isolated(nameSaid(person)),
      );
    });
    const list = h("ul.lobby", { class: names.length > 8 && "crowded" }, ...names);
    const show = [h("div.shark"), status(gettext("Waiting for the first deal")), list];
    return { scene: "lobby", title: [clubName, " ", h("small", {}, target || "")], show, side: [] };
  }
  return oneTable(tv, tv.game, status(announcement(tv.game)));
}

/**
 * @param {OnTv} tv
 * @param {Sheet} sheet
 * @param {Child} status
 * @returns {TvScreen}
 */
function oneTable(tv, sheet, status) {
  const { night } = tv.club;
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
  // Beside the seats, a player's colour in the race is that of their seat.
  /** @param {Runner} runner */
  const seatColour = ({ id }) =>
    colourOf(shown, sheet.players.findIndex((player) => player.id === id) + 1);
  const side = number
    ? [h("h2", {}, target || gettext("Tonight")), ...raceAndNext(tv, seatColour)]
    : [];
  return { scene: "play", title: heading(sheet, round), show: inPlay(tv, shown, status), side };
}

/**
 * @param {OnTv} tv
 * @param {Sheet} sheet
 * @param {Child} status
 */
function inPlay({ odds }, sheet, status) {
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
 * @param {OnTv} tv
 * @param {(runner: Runner) => string} [colourOfRunner]
 */
function raceAndNext({ club }, colourOfRunner) {
  const seated = club.tables.flatMap(({ players }) => players);
  const waiting = club.waiting.filter(({ id }) => !seated.includes(id));
  return [
    race(club.night, colourOfRunner),
    h("p.hint.needed", {}, whoNeedsOneMore(club.night)),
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
