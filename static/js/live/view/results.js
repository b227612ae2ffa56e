// The screens between hands: a round's result, a tie, the end of the game, and all its cards.
import { clubAddress } from "../../lib/addresses.js";
import { h } from "../../lib/dom.js";
import { gettext, ordinal } from "../../lib/gettext.js";
import {
  eatenSeats,
  finalRound,
  handsOn,
  lastOf,
  placeOf,
  totalOf,
  winnerOf,
} from "../../rules/sheet.js";
import { verdict } from "../../rules/verdict.js";
import { page } from "../page.js";
import { changeableTie } from "../state/modes.js";
import { roundHands } from "./reveal.js";
import { colourOf, handFaces, nameAt, nameTag } from "./labels.js";
import { undoButton } from "./pad.js";
import { nextDeal } from "./people.js";
import { instruction, reasonText } from "./phrases.js";

/**
 * @import { Child } from "../../lib/dom.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @import { State } from "../state/state.js"
 */

/** @param {Turn} turn */
const asSeat = (turn) => ({ tap: { type: "seat", turn } });

/**
 * What the dealer does next, and how the finalists stand.
 * @param {Sheet} sheet
 * @param {number} round the one that has closed
 * @param {string} [lead]
 */
export function whatNext(sheet, round, lead) {
  const why = reasonText(sheet.rounds[round - 1].reason);
  return h(
    "div.next",
    {},
    h("p", {}, `${why} ${instruction(sheet)}`),
    lead && h("p.hint", {}, lead),
  );
}

/**
 * @param {Sheet} sheet
 * @param {number} round
 * @param {boolean} watches this phone has no hand to enter in the next round
 * @param {string} [lead]
 */
export function roundResult(sheet, round, watches, lead) {
  const next = { round: sheet.rounds.length };
  const [start, watch] =
    next.round === finalRound(sheet)
      ? [gettext("Start the final"), gettext("Watch the final")]
      : [gettext("Start round %(round)s", next), gettext("Watch round %(round)s", next)];
  return [
    roundHands(sheet, round, asSeat),
    whatNext(sheet, round, lead),
    actions(
      h("button.primary", { tap: { type: "go-on" } }, watches ? watch : start),
      mendButton(sheet, gettext("Correct a hand")),
    ),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {number} round
 */
export function tieBreak(sheet, round) {
  const choices = verdict(sheet, round).seats.map((seat) => {
    const label = gettext("%(name)s lost", { name: nameAt(sheet, seat) });
    return h(
      "button.own",
      { class: colourOf(sheet, seat), tap: { type: "tie", eaten: seat } },
      h("span", {}, label),
    );
  });
  const lots = h("button", { tap: { type: "tie", eaten: "lots" } }, gettext("Draw lots"));
  const cancel =
    sheet.rounds[round - 1].eaten && h("button", { tap: { type: "cancel" } }, gettext("Cancel"));
  return [
    roundHands(sheet, round, asSeat),
    h("p.next", {}, gettext("Cut the deck and tap who lost, or let the shark choose.")),
    actions(h("div.row", {}, ...choices), lots, cancel),
  ];
}

/**
 * "39 against Bob’s 53 · then Cy, then Dee".
 * @param {Sheet} sheet
 */
export function finalScore(sheet) {
  const [second, ...rest] = eatenSeats(sheet).reverse();
  const score = gettext("%(total)s against %(name)s’s %(other)s", {
    total: totalOf(sheet, winnerOf(sheet) ?? 0),
    name: nameAt(sheet, second),
    other: totalOf(sheet, second),
  });
  const others = rest
    .map((seat) => gettext("then %(name)s", { name: nameAt(sheet, seat) }))
    .join(", ");
  const { reason } = lastOf(sheet.rounds);
  // A forfeited final was not won on its totals.
  const wentHome = gettext("%(name)s went home", { name: nameAt(sheet, second) });
  const parts = reason === "left" ? [wentHome, others] : [score, others, reasonText(reason)];
  return h("p.hint.score", {}, parts.filter(Boolean).join(" · "));
}

/**
 * @param {State} state
 * @param {Sheet} sheet
 */
function playAgainButton(state, sheet) {
  const label = gettext("Play again");
  const note = h("small", { id: "main-note" }, nextDeal(state, sheet).note);
  return h(
    "button.primary",
    { "aria-label": label, "aria-describedby": "main-note", tap: { type: "again" } },
    h("span", {}, label, note),
  );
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

/**
 * @param {State} state
 * @param {Sheet} sheet
 */
export function gameResult(state, sheet) {
  if (sheet.abandoned) {
    return [
      h("p.next", {}, gettext("It stays in the history and counts nowhere.")),
      actions(
        h("button.primary", { tap: { type: "resume" } }, gettext("Resume the game")),
        changeSeats(),
      ),
    ];
  }
  const { score, main, others } = afterGame(state, sheet);
  // The gap is for the race's note: buttons that change their place are made anew, and lose a tap.
  return [score, roundHands(sheet, sheet.rounds.length, asSeat), null, actions(main, ...others)];
}

/**
 * A finished game's part of the screen, around which the night arranges its race. The last of `others` mends.
 * @param {State} state
 * @param {Sheet} sheet
 */
export function afterGame(state, sheet) {
  const isOld = isSuperseded(state, sheet);
  const sameSeats =
    nextDeal(state, sheet).rotates &&
    h("button", { tap: { type: "again", same: true } }, gettext("Same seats"));
  const back = h(
    "a.button.primary",
    { href: clubAddress(page.clubId) },
    gettext("Back to the table"),
  );
  return {
    score: finalScore(sheet),
    main: isOld ? back : playAgainButton(state, sheet),
    others: [!isOld && sameSeats, !isOld && changeSeats(), mendButton(sheet, gettext("The cards"))],
    undo: undoButton(),
  };
}

function changeSeats() {
  return h("a.button", { href: clubAddress(page.clubId, "seating") }, gettext("Change seats"));
}

/**
 * Every hand of the game, each a button that corrects it.
 * @param {Sheet} sheet
 * @param {boolean} mayShare
 */
export function allCards(sheet, mayShare) {
  const seats = [...sheet.rounds[0].seats];
  if (winnerOf(sheet))
    seats.sort((one, other) => Number(placeOf(sheet, one)) - Number(placeOf(sheet, other)));
  const rows = seats.map((seat) => {
    const place = placeOf(sheet, seat);
    const own = handsOn(sheet).filter((hand) => hand.seat === seat);
    const hands = own.map(({ round, cards }) => {
      const label = gettext("Round %(round)s: %(name)s", { round, name: nameAt(sheet, seat) });
      const tap = { type: "hand", turn: { round, seat } };
      return h(
        "button",
        { id: `hand-${round}-${seat}`, tap },
        h("span.unseen", {}, label),
        " ",
        handFaces(cards),
      );
    });
    const who = h(
      "span.who",
      {},
      nameTag(sheet, seat),
      " ",
      h("small", {}, place && ordinal(place)),
    );
    const total = h("strong", {}, totalOf(sheet, seat));
    return h("li", { class: colourOf(sheet, seat) }, who, h("span.hands", {}, ...hands), total);
  });
  return [
    h("p.hint.score", {}, gettext("Tap a hand to correct it")),
    h("ol.sheet", {}, ...rows),
    mayShare && h("button", { tap: { share: "game" } }, gettext("Share the picture")),
    h(
      "div.actions",
      {},
      h("button.primary", { tap: { type: "cancel" } }, gettext("Back to the game")),
    ),
  ];
}

/**
 * The main action, and under it the lesser ones with Undo.
 * @param {Child} main
 * @param {...Child} others
 */
export function actions(main, ...others) {
  return h("div.actions", {}, main, h("div.row", {}, ...others, undoButton()));
}

/**
 * @param {Sheet} sheet
 * @param {string} label
 */
function mendButton(sheet, label) {
  if (changeableTie(sheet))
    return h("button", { tap: { type: "panel", tag: "tie" } }, gettext("Change the tie-break"));
  return h("button", { tap: { type: "panel", tag: "cards" } }, label);
}
