// Which of the screens with a result a game calls for.
import { eveningOf } from "../../night/evening.js";
import { nightScreen, podiumScreen, raceScreen } from "../../night/screens.js";
import { winnerOf } from "../../rules/sheet.js";
import { usualSeat } from "../state/next_seat.js";
import { lastWin } from "./phrases.js";
import { abandonedScreen, afterGame, resultScreen, tieScreen, winScreen } from "./results.js";
import { sheetScreen } from "./sheet.js";

/**
 * A game of tonight ends in the race, or on the podium.
 * @param {import("../state/state.js").State} state
 * @param {import("../../rules/sheet.js").Sheet} sheet
 * @param {import("../state/modes.js").Mode} mode
 * @param {import("../../night/score.js").Night} night
 * @returns {import("./screen.js").Parts | null} null for any other screen
 */
export function outcomeParts(state, sheet, mode, night) {
  const isWonTonight = sheet.id in night.counted && !!winnerOf(sheet);
  if (mode.tag === "podium" && sheet.abandoned)
    return nightScreen(night, eveningOf(state).tables, true);
  if (mode.tag === "podium") return podiumScreen(night, eveningOf(state).tables, null);
  if (mode.tag === "over" && isWonTonight && night.ended)
    return podiumScreen(night, eveningOf(state).tables, afterGame(state, sheet), lastWin(sheet));
  if (state.panel?.tag === "seat") return null;
  switch (mode.tag) {
    case "result":
      return resultScreen(sheet, mode.round, state.me, !usualSeat(state, sheet));
    case "tied":
      return tieScreen(sheet, mode.round);
    case "over": {
      if (sheet.abandoned) return abandonedScreen(sheet);
      const game = afterGame(state, sheet);
      return isWonTonight ? raceScreen(night, eveningOf(state), game) : winScreen(game);
    }
    case "cards":
      return sheetScreen(sheet, isWonTonight);
    default:
      return null;
  }
}
