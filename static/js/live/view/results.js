// The screens between hands: a round's result, a tie, and the end of the game.
import { clubAddress } from "../../lib/addresses.js";
import { h } from "../../lib/dom.js";
import { faceBadge } from "../../lib/face.js";
import { gettext } from "../../lib/gettext.js";
import { finalRound, totalOf, winnerOf } from "../../rules/sheet.js";
import { verdict } from "../../rules/verdict.js";
import { page } from "../page.js";
import { changeableTie } from "../state/modes.js";
import { dealButton } from "./deal_button.js";
import { leadInFinal, winningMargin } from "./finalists.js";
import { colourOf, faceAt, nameAt } from "./labels.js";
import { undoButton } from "./pad.js";
import { nextDeal } from "./people.js";
import { instruction } from "./phrases.js";
import { placesList, prowl, roundHands, shark } from "./reveal.js";
import { caption, side, stage } from "./stage.js";
import { whyEaten } from "./why_eaten.js";

/**
 * @import { Child } from "../../lib/dom.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @import { State } from "../state/state.js"
 * @import { Parts } from "./screen.js"
 *
 * @typedef {ReturnType<typeof afterGame>} AfterGame
 */

const MOST_BESIDE_A_TIE = 4;

/** @param {Turn} turn */
const asSeat = (turn) => ({ tap: { type: "seat", turn } });

/**
 * @param {Sheet} sheet
 * @param {number} round
 * @param {string | null} me this phone's player
 * @param {boolean} watches this phone has no hand to enter in the next round
 * @returns {Parts}
 */
export function resultScreen(sheet, round, me, watches) {
  const { seats, eaten, reason } = sheet.rounds[round - 1];
  const next = { round: sheet.rounds.length };
  const [start, watch] =
    next.round === finalRound(sheet)
      ? [gettext("Start the final"), gettext("Watch the final")]
      : [gettext("Start round %(round)s", next), gettext("Watch round %(round)s", next)];
  const isMe = reason !== "left" && sheet.players[Number(eaten) - 1]?.id === me;
  const correct = h("button", { tap: { type: "panel", tag: "cards" } }, gettext("Correct a hand"));
  const [why, lead] = [whyEaten(sheet, round), leadInFinal(sheet, round)];
  // A reason takes as much room as a hand, and pushes the lead onto a line of its own.
  const rows = seats.length + (why ? 1 : 0) + (why && lead ? 1 : 0);
  return {
    top: stage(rows, shark(sheet, round), isMe && gettext("You’ve been eaten!")),
    below: [
      caption(why, lead),
      h("p.next", {}, instruction(sheet)),
      side(
        [roundHands(sheet, round, asSeat)],
        actions(
          h("button.primary", { tap: { type: "go-on" } }, watches ? watch : start),
          tieButton(sheet) || correct,
        ),
      ),
    ],
  };
}

/**
 * @param {Sheet} sheet
 * @param {number} round
 * @returns {Parts}
 */
export function tieScreen(sheet, round) {
  const { seats, eaten } = sheet.rounds[round - 1];
  const tied = verdict(sheet, round).seats;
  const choices = tied.map((seat) =>
    h(
      "button.own",
      { class: colourOf(sheet, seat), tap: { type: "tie", eaten: seat } },
      faceBadge(faceAt(sheet, seat)),
      h("span", {}, gettext("%(name)s lost", { name: nameAt(sheet, seat) })),
    ),
  );
  const lots = h("button", { tap: { type: "tie", eaten: "lots" } }, gettext("Draw lots"));
  const cancel = eaten && h("button", { tap: { type: "cancel" } }, gettext("Cancel"));
  const total = totalOf(sheet, tied[0], round);
  // At a large table, the tied players' buttons take the room of the others' hands.
  const shown = seats.length > MOST_BESIDE_A_TIE ? tied : seats;
  return {
    top: stage(shown.length + tied.length - 2, prowl(sheet, tied)),
    below: [
      caption(gettext("Tied on %(total)s. Cut the deck, and tap who lost.", { total })),
      side(
        [roundHands(sheet, round, asSeat, shown)],
        actions(h("div.row", {}, ...choices), lots, cancel),
      ),
    ],
  };
}

/**
 * @param {Sheet} sheet
 * @returns {Parts}
 */
export function abandonedScreen(sheet) {
  const seats = sheet.rounds[0].seats;
  const resume = h("button.primary", { tap: { type: "resume" } }, gettext("Resume the game"));
  const round = sheet.rounds.filter(({ hands }) => Object.keys(hands).length).length || 1;
  return {
    top: stage(seats.length, prowl(sheet, [])),
    below: [
      caption(gettext("It stays in the history, but nobody wins it.")),
      side([roundHands(sheet, round)], actions(resume, changePlayers())),
    ],
  };
}

/**
 * The end of a game that is no part of tonight's race.
 * @param {AfterGame} game
 * @returns {Parts}
 */
export function winScreen(game) {
  const buttons = actions(game.main(""), ...game.reseat, game.tie);
  return { ...game.won(3), below: [game.margin, side([game.hands, game.places], buttons)] };
}

/**
 * The parts of a finished game's screen, for the night to arrange around its race.
 * @param {State} state
 * @param {Sheet} sheet
 */
export function afterGame(state, sheet) {
  const [round, winner] = [sheet.rounds.length, Number(winnerOf(sheet))];
  const isOld = isSuperseded(state, sheet);
  const toMe = sheet.players[winner - 1].id === state.me && gettext("You win!");
  const next = nextDeal(state, sheet);
  const sameSeats =
    next.rotates && h("button", { tap: { type: "again", same: true } }, gettext("Same players"));
  const back = h(
    "a.button.primary",
    { href: clubAddress(page.clubId) },
    gettext("Back to my table"),
  );
  return {
    id: sheet.id,
    isOld,
    toMe,
    /** @param {number} rows as `stage` takes them */
    won: (rows) => ({
      top: stage(rows, shark(sheet, round), toMe),
      colour: colourOf(sheet, winner),
    }),
    margin: caption(winningMargin(sheet)),
    hands: roundHands(sheet, round, asSeat),
    places: placesList(sheet),
    /** @param {string} stake what the next game could decide */
    main: (stake) =>
      isOld
        ? back
        : dealButton(gettext("Play again"), { type: "again" }, next.change, next.dealer, stake),
    reseat: [!isOld && sameSeats, !isOld && changePlayers()],
    tie: tieButton(sheet),
    undo: undoButton(),
  };
}

/**
 * Whether it has a rematch, or most of its players sit in another game. Only the server can lead there.
 * @param {State} state
 * @param {Sheet} sheet
 */
function isSuperseded({ club: { tables }, linked, outbox }, sheet) {
  const since = sheet.imported ? 0 : Number(sheet.serial);
  const seatedAgain = tables.flatMap(({ serial, players }) => (serial > since ? players : []));
  const gone = sheet.players.filter(({ id }) => seatedAgain.includes(id));
  const hasUnsentDeal = outbox.some((request) => "after" in request);
  return linked && !hasUnsentDeal && (!!sheet.next || gone.length * 2 > sheet.players.length);
}

function changePlayers() {
  return h("a.button", { href: clubAddress(page.clubId, "seating") }, gettext("Change players"));
}

/**
 * The main action, and under it the lesser ones with Undo.
 * @param {Child} main
 * @param {...Child} others
 */
export function actions(main, ...others) {
  return h("div.actions", {}, main, h("div.row", {}, ...others, undoButton()));
}

/** @param {Sheet} sheet */
function tieButton(sheet) {
  const label = gettext("Change the tie-break");
  return changeableTie(sheet) > 0 && h("button", { tap: { type: "panel", tag: "tie" } }, label);
}
