// Lays a poster out as a picture. Each part is painted from `top` down, and returns its bottom.
import { gettext, isolated } from "../lib/gettext.js";
import { DARK_INK, colourOf, drawFace, heightOf, layCards, letter, roundedBox } from "./canvas.js";

/**
 * @typedef {import("./canvas.js").Brush} Brush
 * @typedef {import("./canvas.js").Lettering} Lettering
 * @typedef {import("./poster.js").Poster} Poster
 */

const WIDTH = 1080;
const MARGIN = 60;
const INNER = WIDTH - 2 * MARGIN;
const RIGHT = WIDTH - MARGIN;
const SOFT = "#b7d5e4";
const FAINT = "#ffffff22";
const STEP_HEIGHTS = [290, 220, 165];
const HANDS_ON_A_LINE = 4;
const MOST_FACES_ON_A_STEP = 4;
// How far a crown stands above a face, as a share of the face.
const CROWN = 0.42;

/**
 * @param {Poster} poster
 * @param {HTMLImageElement | null} shark
 */
export function pictureOf(poster, shark) {
  const canvas = document.createElement("canvas");
  const brush = /** @type {Brush} */ (canvas.getContext("2d"));
  canvas.width = WIDTH;
  // The first painting only finds the height, and setting that clears the canvas.
  canvas.height = paintAll(brush, poster, shark);
  const sea = brush.createLinearGradient(0, 0, 0, canvas.height);
  sea.addColorStop(0, "#0d3a56");
  sea.addColorStop(1, "#071c2c");
  brush.fillStyle = sea;
  brush.fillRect(0, 0, WIDTH, canvas.height);
  paintAll(brush, poster, shark);
  return canvas;
}

/**
 * @param {Brush} brush
 * @param {Poster} poster
 * @param {HTMLImageElement | null} shark
 */
function paintAll(brush, poster, shark) {
  if (shark) brush.drawImage(shark, RIGHT - 260, 26, 260, 160);
  const title = { size: 52, width: INNER - 290, lines: 2 };
  let top = paintText(brush, isolated(poster.title), MARGIN, 54, title);
  const quiet = { size: 36, width: INNER - 290, weight: 400, colour: SOFT };
  top = paintText(brush, poster.subtitle, MARGIN, top + 8, quiet);
  if (poster.winner) {
    top += 40 + 260 * (1 + CROWN);
    drawFace(brush, poster.winner, [WIDTH / 2, top - 130], 260, true);
    top -= 20;
  }
  /** @type {Lettering} */
  const large = { size: 88, width: INNER, lines: 3, align: "center" };
  top = paintText(brush, poster.headline, WIDTH / 2, top + 46, large) + 40;
  if (poster.steps.length) top = paintPodium(brush, poster, top) + 40;
  for (const highlight of poster.highlights) top = paintHighlight(brush, highlight, top);
  const most = Math.max(1, poster.rows[0]?.figure ?? 0);
  brush.fillStyle = FAINT;
  brush.fillRect(MARGIN, top, INNER, 2);
  top += 24;
  for (const row of poster.rows) top = paintRow(brush, row, most, top);
  const name = gettext("The Shark Attack");
  letter(brush, name, WIDTH / 2, top + 50, { ...quiet, size: 28, align: "center" });
  return top + 100;
}

/**
 * @param {Brush} brush
 * @param {string} text
 * @param {number} x
 * @param {number} top
 * @param {Lettering} lettering
 */
function paintText(brush, text, x, top, lettering) {
  const high = heightOf(brush, text, lettering);
  letter(brush, text, x, top + high / 2, lettering);
  return top + high;
}

/**
 * @param {Brush} brush
 * @param {Poster} poster
 * @param {number} top
 */
function paintPodium(brush, { steps, isTaken }, top) {
  const pitch = INNER / Math.max(steps.length, 1.5);
  /** @type {Lettering} */
  const lettering = { size: 48, width: pitch - 24, lines: 5, align: "center" };
  const names = steps.map((step) => heightOf(brush, step.names, lettering) + 14);
  const shown = steps.map(({ faces }) => faces.slice(0, MOST_FACES_ON_A_STEP));
  const sizes = shown.map(({ length }, index) =>
    Math.min(index ? 130 : 190, (pitch - 24) / length),
  );
  const heights = sizes.map((size, index) => size * (isTaken && !index ? 1 + CROWN : 1));
  const floor =
    top + Math.max(...names.map((high, at) => heights[at] + 10 + high + STEP_HEIGHTS[at]));
  const columns = steps.length === 2 ? [0.5, -0.5] : [0, -1, 1];
  steps.forEach((step, index) => {
    const [x, high] = [WIDTH / 2 + columns[index] * pitch, STEP_HEIGHTS[index]];
    const [y, colour] = [floor - high, colourOf(step.faces[0])];
    const size = sizes[index];
    shown[index].forEach((face, at, { length }) => {
      const middle = [x + (at - (length - 1) / 2) * size, y - names[index] - 10 - size / 2];
      drawFace(brush, face, middle, size * 0.96, isTaken && !index);
    });
    letter(brush, step.names, x, y - names[index] / 2, { ...lettering, colour });
    roundedBox(brush, colour, [x - pitch / 2 + 8, y, pitch - 16, high], 26);
    const dark = { ...lettering, colour: DARK_INK };
    letter(brush, String(step.wins), x, y + 64, { ...dark, size: 92 });
    letter(brush, step.unit, x, y + 128, { ...dark, size: 38, weight: 400 });
  });
  return floor;
}

/**
 * @param {Brush} brush
 * @param {Poster["highlights"][0]} highlight
 * @param {number} top
 */
function paintHighlight(brush, { title, who, detail, cards }, top) {
  const y = top + 54;
  const forCards = cards.length ? 190 : 0;
  brush.fillStyle = FAINT;
  brush.fillRect(MARGIN, top, INNER, 2);
  letter(brush, title, MARGIN, y, { size: 38, width: 320, weight: 400, colour: SOFT });
  const text = cards.length ? who : `${who}, ${detail}`;
  const width = INNER - 340 - forCards;
  letter(brush, text, RIGHT - forCards, y, { size: 40, width, lines: 2, align: "right" });
  layCards(brush, cards, RIGHT - 170, y, 174);
  return top + 108;
}

/**
 * @param {Brush} brush
 * @param {import("./poster.js").Row} row
 * @param {number} most the leader's wins
 * @param {number} top
 */
function paintRow(brush, { place, name, face, figure, hands }, most, top) {
  const [y, left] = [top + 34, MARGIN + 140];
  const colour = colourOf(face);
  drawFace(brush, face, [MARGIN + 94, y], 62);
  letter(brush, place, MARGIN, y, { size: 36, width: 60, weight: 400, colour: SOFT });
  letter(brush, isolated(name), left, y, { size: 42, width: hands ? 700 : 400, colour });
  letter(brush, String(figure), RIGHT, y, { size: 48, width: 100, align: "right" });
  if (!hands) {
    roundedBox(brush, FAINT, [620, y - 14, 310, 28], 14);
    const long = Math.max(28, (310 * figure) / most);
    if (figure) roundedBox(brush, colour, [620, y - 14, long, 28], 14);
    return top + 74;
  }
  hands.forEach((cards, index) => {
    const [line, column] = [Math.floor(index / HANDS_ON_A_LINE), index % HANDS_ON_A_LINE];
    layCards(brush, cards, left + column * 210, top + 120 + line * 104, 192);
  });
  return top + 90 + Math.ceil(hands.length / HANDS_ON_A_LINE) * 104;
}
