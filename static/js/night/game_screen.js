// The night on the game screen.
import { ask, isFinal } from "../lib/requests.js";
import { gettext, pgettext } from "../lib/gettext.js";
import { endingKeeper } from "./ending.js";
import { withOwnGames } from "./own_games.js";
import {
  nextTablesButton,
  podiumHeading,
  podiumScreen,
  raceHeading,
  raceScreen,
  runButton,
} from "./screens.js";
import { withWins } from "./wins.js";
import { handsOn, lastOf, placeOf, totalOf, winnerOf } from "../rules/sheet.js";
import { sharePicture, shareText } from "../share/share.js";

/**
 * @import { Night } from "./score.js"
 * @import { Acts, AfterGame } from "./screens.js"
 * @import { Sheet } from "../rules/sheet.js"
 * @import { Page } from "../live/server.js"
 * @import { State } from "../live/state/state.js"
 * @import { News } from "../live/state/step.js"
 * @import { Parts } from "../live/view/screen.js"
 *
 * @typedef {{ mode: string, isBusy: boolean, parts: Parts, afterGame: () => AfterGame }} Usual the screen without the night
 */

const CAN_BE_INTERRUPTED = ["entering", "waiting", "result"];

/**
 * @param {Page} page
 * @param {{ state: State }} phone
 * @param {(news: News) => void} dispatch
 */
export function nightOnPhone({ clubId, urls, club }, phone, dispatch) {
  const redraw = () => dispatch({ type: "tick" });
  const ending = endingKeeper(clubId, tell, redraw);
  // A phone whose game is running sees the podium once, when the night ends.
  let hasSeenEnding = club.night.ended;
  /** @type {string | undefined} the last action before this phone ended the night */
  let endedAfter;
  const lastAction = () => lastOf(phone.state.actions)?.id ?? "";

  /**
   * @param {string} date
   * @param {Record<string, string>} fields
   */
  async function tell(date, fields) {
    const answer = await ask(urls.nightPage.replace("DATE", date), new URLSearchParams(fields));
    const known = phone.state.club;
    if (answer?.data.date === known.night.date)
      dispatch({ type: "club", club: { ...known, night: answer.data } });
    return isFinal(answer);
  }

  /**
   * @param {Night} night
   * @returns {Acts}
   */
  function actsOn(night) {
    return {
      end() {
        endedAfter = lastAction();
        ending.end(night);
      },
      aim: async (wins) =>
        (await tell(night.date, { target: String(wins) })) || dispatch({ type: "needs-server" }),
      share: (asText) => (asText ? shareText({ night }) : sharePicture({ night }, urls.shark)),
      playOn: () => (hasSeenEnding = true),
    };
  }

  /**
   * Straight after `End the night`, Undo takes that back, and not the last hand.
   * @param {Night} night
   * @param {AfterGame} game
   */
  function withUndoOfEnding(night, game) {
    if (endedAfter !== lastAction()) return game;
    const undo = runButton(pgettext("beside the cards", "Undo"), async () => {
      const isAnswered = await ending.takeBack(night);
      if (!isAnswered && phone.state.club.night.ended) dispatch({ type: "needs-server" });
    });
    return { ...game, undo };
  }

  /**
   * @param {Night} night
   * @param {Sheet} sheet
   * @param {Usual} usual
   * @returns {Parts}
   */
  function tonightsParts(night, sheet, { mode, isBusy, parts, afterGame }) {
    const address = urls.nightPage.replace("DATE", night.date);
    const { tables } = phone.state.club;
    const table = tables.length > 1 && tables.find(({ game }) => game === sheet.id);
    const isFinished = !!winnerOf(sheet);
    const isResult = mode === "over" && isFinished;
    if (!night.ended || isResult) hasSeenEnding = night.ended;
    if (!night.ended) endedAfter = undefined;

    if (
      night.ended &&
      (isResult || (!hasSeenEnding && !isBusy && CAN_BE_INTERRUPTED.includes(mode)))
    ) {
      const game = isResult ? withUndoOfEnding(night, afterGame()) : null;
      return {
        ...podiumScreen(night, game, actsOn(night), address),
        title: podiumHeading(night),
      };
    }
    if (isResult) {
      const nextTables = table && table.together && nextTablesButton(tables, night, urls.tables);
      const below = raceScreen(night, afterGame(), nextTables, actsOn(night));
      return { ...parts, below, title: raceHeading(night, sheet.id, address) };
    }
    if (mode === "cards" && isFinished) {
      const button = runButton(gettext("Share the picture"), () =>
        sharePicture({ game: finishedGame(night, sheet) }, urls.shark),
      );
      return { ...parts, below: parts.below.map((part) => part ?? button) };
    }
    return { ...parts, where: table ? gettext("Table %(number)s", { number: table.number }) : "" };
  }

  /**
   * @param {Sheet[]} sheets those with unsent requests, oldest first, and the one on show
   * @param {Sheet} sheet
   */
  return (sheets, sheet) => {
    const { club: known, outbox } = phone.state;
    const unsent = outbox.map(({ game }) => game);
    // A game that the server neither counts nor waits for is an old or an abandoned one.
    const own = sheets.filter(
      ({ id, isPast }) => !isPast && (id in known.night.counted || unsent.includes(id)),
    );
    const night = withOwnGames(known.night, own);
    if (ending.holds(night, outbox)) night.ended = true;
    const isTonights = sheet.id in night.counted;
    return {
      sheet: isTonights ? withWins(sheet, night) : sheet,
      /** @param {Usual} usual */
      parts: (usual) => (isTonights ? tonightsParts(night, sheet, usual) : usual.parts),
    };
  };
}

/**
 * @param {Night} night
 * @param {Sheet} sheet
 */
function finishedGame({ club, date }, sheet) {
  const players = sheet.players.map((player, index) => ({
    ...player,
    number: index,
    place: placeOf(sheet, index + 1) ?? 0,
    total: totalOf(sheet, index + 1),
    hands: handsOn(sheet).flatMap(({ seat, cards }) => (seat === index + 1 ? [cards] : [])),
  }));
  return { club, date, players: players.sort((one, other) => one.place - other.place) };
}
