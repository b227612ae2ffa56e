// A wide screen with no cards to enter shows the table as the TV does, and every player can be tapped.
import { h } from "../../lib/dom.js";
import { gettext } from "../../lib/gettext.js";
import { nightOf } from "../../night/tonight.js";
import { handAt, lastOf } from "../../rules/sheet.js";
import { entersFor, openTurns, ownSeat } from "../state/next_seat.js";
import { bigTable } from "./big_table.js";
import { seatTap } from "./board.js";
import { nightPanel } from "./night_panel.js";
import { undoButton } from "./pad.js";
import { standing } from "./people.js";

/**
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Mode } from "../state/modes.js"
 * @import { State } from "../state/state.js"
 * @import { Parts, Surroundings } from "./screen.js"
 */

export const WIDE_SCREEN =
  "(min-width: 56rem) and (min-height: 32rem) and (orientation: landscape)";

/**
 * Whether other phones are entering all that the round waits for. With no connection they cannot.
 * Nobody may be sitting at this screen, so a round's result gives way to the next hand, as on the TV.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Mode} mode
 */
export function onlyWatches(state, sheet, mode) {
  const hasBegun = Object.keys(lastOf(sheet.rounds).hands).length > 0;
  const isIdle = mode.tag === "waiting" || (mode.tag === "result" && hasBegun);
  if (!isIdle || state.panel || !state.linked) return false;
  return !openTurns(sheet).some(({ seat }) => entersFor(state, sheet, seat));
}

/**
 * @param {State} state
 * @param {Sheet} sheet
 * @param {Surroundings} around
 * @returns {Parts}
 */
export function bigView(state, sheet, around) {
  const own = { round: sheet.rounds.length, seat: ownSeat(state, sheet) };
  const hasLaid = !!handAt(sheet, own);
  const hasActed = state.actions.some(({ game }) => game === sheet.id);
  const table = bigTable(sheet, around.odds(sheet), (turn) => ({ tap: seatTap(sheet, turn) }));
  const side = h(
    "div.beside",
    {},
    sheet.id in nightOf(state).counted && nightPanel(state),
    around.invitation(),
  );
  const buttons = h(
    "div.own-cards",
    { key: "own-cards" },
    hasLaid && h("button", { tap: { type: "hand", turn: own } }, gettext("Change my cards")),
    (hasLaid || hasActed) && undoButton(),
  );
  return {
    top: table,
    guide: standing(state, sheet) || gettext("Tap a player to enter or fix their cards."),
    below: [side, buttons],
  };
}
