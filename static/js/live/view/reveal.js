// The end of a round or a game, for phones, the TV and the practice game. Its styles are in
// play/reveal.css. An element plays its animation when it is made, so each key names the outcome:
// the same outcome drawn again stays still. No key has the game's id, which the server may change.
import { h } from "../../lib/dom.js";
import { colourClass, faceBadge } from "../../lib/face.js";
import { gettext, ordinal } from "../../lib/gettext.js";
import { distinctFaces } from "../../rules/faces.js";
import { eatenSeats, placeOf, totalOf, winnerOf } from "../../rules/sheet.js";
import { faceAt, handFaces, nameTag } from "./labels.js";

/**
 * @import { Child } from "../../lib/dom.js"
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Tappable } from "./board.js"
 */

// The stylesheet has as many.
const COUNTING_STEPS = 8;
const CONFETTI = 12;

/**
 * The picture of how a round has ended: the bite, a wave goodbye, or the crowned winner.
 * @param {Sheet} sheet
 * @param {number} round one that has closed
 */
export function shark(sheet, round) {
  const winner = round === sheet.rounds.length && winnerOf(sheet);
  if (winner) {
    const crowned = faceBadge(faceAt(sheet, winner), true);
    return moment("win", [winner], h("div.shark.beaten"), confetti(), crowned);
  }
  const { eaten, reason } = sheet.rounds[round - 1];
  if (!eaten) return prowl(sheet, []);
  const face = faceBadge(faceAt(sheet, eaten));
  return reason === "left"
    ? moment("goodbye", [eaten], h("div.shark.hunting"), face)
    : moment("bite", [eaten], h("div.shark.biting"), face);
}

/**
 * The shark with nobody to eat yet, over those whom it has to choose from.
 * @param {Sheet} sheet
 * @param {number[]} seats
 */
export function prowl(sheet, seats) {
  const faces = seats.map((seat) => faceBadge(faceAt(sheet, seat)));
  return moment("prowl", seats, h("div.shark.hunting"), h("div.prey", {}, ...faces));
}

export function confetti() {
  const bits = Array.from({ length: CONFETTI }, (_, at) => h(`i.colour-${(at % 8) + 1}`));
  return h("div.confetti", { "aria-hidden": "true" }, ...bits);
}

/**
 * @param {string} kind
 * @param {number[]} seats whom it is about
 * @param {...Child} parts
 */
function moment(kind, seats, ...parts) {
  return h("div.moment", { class: kind, key: `${kind} ${seats}` }, h("div.scene", {}, ...parts));
}

/**
 * A round's hands and sums, with the one who was eaten marked. A final has its winner on top.
 * @param {Sheet} sheet
 * @param {number} round
 * @param {Tappable} [tappable]
 * @param {number[]} [only] the seats to show, if not all
 */
export function roundHands(sheet, round, tappable, only) {
  const played = sheet.rounds[round - 1];
  const winner = round === sheet.rounds.length && winnerOf(sheet);
  const seats = winner && played.eaten ? [winner, played.eaten] : (only ?? played.seats);
  const faces = distinctFaces(sheet.players);
  const rows = seats.map((seat) => {
    const hand = played.hands[seat] ?? [];
    const [before, total] = [totalOf(sheet, seat, round - 1), totalOf(sheet, seat, round)];
    const isGone = played.gone?.includes(seat);
    let sum = round > 1 && hand.length ? `${before} + ${total - before}` : "";
    if (isGone) sum = gettext("went home");
    let fate = seat === played.eaten && !winner && !isGone ? " bitten" : "";
    if (seat === winner) fate = " won";
    if (played.tied.includes(seat)) fate = " tied";
    return h(
      tappable ? "button.laid" : "div.laid",
      { class: colourClass(faces[seat - 1]) + fate, ...tappable?.({ round, seat }) },
      faceBadge(faces[seat - 1]),
      nameTag(sheet, seat),
      " ",
      handFaces(hand),
      " ",
      h("small", {}, sum),
      " ",
      // Beside the others, a total without this round would read as the best.
      isGone && !hand.length ? h("strong.count", {}, "–") : countUp(before, total),
    );
  });
  return h("div.round", { class: rows.length > 5 && "crowded", key: `hands ${round}` }, ...rows);
}

/**
 * The text is the last number from the start. The ones before it roll by in front, as a picture.
 * @param {number} from
 * @param {number} to
 */
function countUp(from, to) {
  const steps = Array.from({ length: COUNTING_STEPS }, (_, step) =>
    Math.floor(from + ((to - from) * step) / COUNTING_STEPS),
  );
  const roll = h("i", { "aria-hidden": "true", "data-steps": steps.join("\n") });
  return h("strong.count", {}, h("span", {}, to), roll);
}

/**
 * The places of those who did not reach the final.
 * @param {Sheet} sheet a finished one
 */
export function placesList(sheet) {
  const faces = distinctFaces(sheet.players);
  const rows = eatenSeats(sheet)
    .reverse()
    .slice(1)
    .map((seat) => {
      const place = h("small", {}, ordinal(Number(placeOf(sheet, seat))));
      return h("li", {}, place, " ", faceBadge(faces[seat - 1]), nameTag(sheet, seat));
    });
  return rows.length > 0 && h("ol.also-ran", { class: rows.length > 2 && "crowded" }, ...rows);
}
