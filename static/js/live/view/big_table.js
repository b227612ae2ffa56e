// A round in play, to be read across a room. templates/night/big_table.html draws the same.
import { h } from "../../lib/dom.js";
import { faceBadge } from "../../lib/face.js";
import { gettext, ordinal } from "../../lib/gettext.js";
import { nameSaid } from "../../lib/names.js";
import { CARDS_LAID, sumOf } from "../../rules/cards.js";
import { eatenSeats, handAt, lastOf, leftIn, placeOf, totalOf } from "../../rules/sheet.js";
import { handToBeat } from "../../rules/verdict.js";
import { colourOf, faceAt, handFaces, nameTag } from "./labels.js";
import { instruction } from "./phrases.js";

/**
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @import { Tappable } from "./board.js"
 */

const MOST_IN_ONE_ROW = 4;
// The style sheet has a type size for names of up to so many letters.
const NAME_LENGTHS = [6, 9, 16, Infinity];

/**
 * A tile for each player who is still in, the shark, and under them those it has eaten.
 * @param {Sheet} sheet
 * @param {Record<number, string>} odds by seat
 * @param {Tappable} [tappable]
 */
export function bigTable(sheet, odds, tappable) {
  const { seats } = lastOf(sheet.rounds);
  const eaten = eatenSeats(sheet).map((seat, index) => ({ round: index + 1, seat }));
  const longest = Math.max(...seats.map((seat) => nameSaid(sheet.players[seat - 1]).length));
  return h(
    "div.big-table",
    {
      key: "big-table",
      class: seats.length > MOST_IN_ONE_ROW && "two-rows",
      "data-players": seats.length,
      "data-name-size": NAME_LENGTHS.findIndex((length) => longest <= length),
    },
    h(
      "div.big-seats",
      {},
      h("div.shark.hunting"),
      ...seats.map((seat) => bigSeat(sheet, seat, odds[seat], tappable)),
    ),
    eaten.length
      ? h(
          "div.eaten-line",
          {},
          h("span", {}, gettext("Eaten:")),
          ...eaten.reverse().map((turn) => eatenSeat(sheet, turn, tappable)),
        )
      : h("p.how-to-deal", {}, instruction(sheet)),
  );
}

/**
 * @param {Sheet} sheet
 * @param {number} seat
 * @param {string | undefined} chance
 * @param {Tappable} [tappable]
 */
function bigSeat(sheet, seat, chance, tappable) {
  const turn = { round: sheet.rounds.length, seat };
  const hand = handAt(sheet, turn);
  const slots = Array.from({ length: CARDS_LAID }, () => h("i.empty-slot"));
  return h(
    tappable ? "button.big-seat" : "div.big-seat",
    { key: seat, id: `seat-${seat}`, class: colourOf(sheet, seat), ...tappable?.(turn) },
    faceBadge(faceAt(sheet, seat)),
    nameTag(sheet, seat),
    " ",
    h("strong", {}, totalOf(sheet, seat)),
    " ",
    hand
      ? handFaces(hand)
      : h("span.cards", { role: "img", "aria-label": gettext("No cards yet") }, ...slots),
    " ",
    h("small", {}, noteOn(sheet, turn, chance)),
  );
}

/**
 * @param {Sheet} sheet
 * @param {Turn} turn
 * @param {string} [chance]
 */
function noteOn(sheet, { round, seat }, chance) {
  const hand = handAt(sheet, { round, seat });
  if (leftIn(sheet, seat)) return gettext("went home");
  if (hand) return round > 1 && `${totalOf(sheet, seat, round - 1)} + ${sumOf(hand)}`;
  const last = handToBeat(sheet);
  if (!last) return chance && gettext("%(chance)s to win", { chance });
  if (last.outlook === "lost") return gettext("can’t escape");
  if (last.outlook === "tie") return gettext("can only tie");
  if (last.outlook === "safe") return gettext("safe with any hand");
  return gettext("needs %(points)s or less", { points: last.under - 1 });
}

/**
 * An eaten player stops scoring, so a total would read as if it were better than the winner's.
 * @param {Sheet} sheet
 * @param {Turn} turn their last
 * @param {Tappable} [tappable]
 */
function eatenSeat(sheet, turn, tappable) {
  const { seat } = turn;
  return h(
    tappable ? "button.eaten-seat" : "span.eaten-seat",
    { key: seat, id: `seat-${seat}`, ...tappable?.(turn) },
    faceBadge(faceAt(sheet, seat)),
    nameTag(sheet, seat),
    " ",
    h("strong", {}, ordinal(Number(placeOf(sheet, seat)))),
  );
}
