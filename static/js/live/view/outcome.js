// Which of the screens with a result a game calls for.
import { eveningOf } from "../../night/evening.js";
import { podiumScreen, raceScreen } from "../../night/screens.js";
import { winnerOf } from "../../rules/sheet.js";
import { usualSeat } from "../state/next_seat.js";
import { leadInFinal } from "./finalists.js";
import { afterGame, allCards, gameResult, roundResult, tieBreak } from "./results.js";
import { shark } from "./reveal.js";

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
  if (mode.tag === "podium") return podiumScreen(night, eveningOf(state).tables, null);
  if (mode.tag === "over" && isWonTonight && night.ended)
    return podiumScreen(night, eveningOf(state).tables, afterGame(state, sheet));
  if (state.panel?.tag === "seat") return null;
  switch (mode.tag) {
    case "result":
      return {
        top: shark(sheet, mode.round),
        below: roundResult(
          sheet,
          mode.round,
          !usualSeat(state, sheet),
          leadInFinal(sheet, mode.round),
        ),
      };
    case "tied":
      return { below: tieBreak(sheet, mode.round) };
    case "over":
      return isWonTonight
        ? raceScreen(night, eveningOf(state), sheet.id, afterGame(state, sheet))
        : { top: shark(sheet, sheet.rounds.length), below: gameResult(state, sheet) };
    case "cards":
      return { below: allCards(sheet, isWonTonight) };
    default:
      return null;
  }
}
