// Lays a poster out as a picture. Each part is painted from `top` down, and returns its bottom.
import { gettext, isolated } from "../lib/gettext.js";
import { DARK_INK, heightOf, layCards, letter, roundedBox } from "./canvas.js";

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
// Those of .colour-1 to .colour-8 in colours.css.
const COLOURS = [
  "#ffc857",
  "#6fe0da",
  "#ffa3b5",
  "#c4b2ff",
  "#9be58a",
  "#ffac70",
  "#8fc8ff",
  "#f2a6f0",
];
const STEP_HEIGHTS = [290, 220, 165];
const HANDS_ON_A_LINE = 4;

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
  /** @type {Lettering} */
  const large = { size: 88, width: INNER, lines: 3, align: "center" };
  top = paintText(brush, poster.headline, WIDTH / 2, top + 46, large) + 40;
  if (poster.steps.length) top = paintPodium(brush, poster.steps, top) + 40;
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
 * @param {Poster["steps"]} steps
 * @param {number} top
 */
function paintPodium(brush, steps, top) {
  const pitch = INNER / Math.max(steps.length, 1.5);
  /** @type {Lettering} */
  const lettering = { size: 48, width: pitch - 24, lines: 5, align: "center" };
  const names = steps.map((step) => heightOf(brush, step.names, lettering) + 14);
  const floor = top + Math.max(...names.map((high, index) => high + STEP_HEIGHTS[index]));
  const columns = steps.length === 2 ? [0.5, -0.5] : [0, -1, 1];
  steps.forEach((step, index) => {
    const [x, high] = [WIDTH / 2 + columns[index] * pitch, STEP_HEIGHTS[index]];
    const [y, colour] = [floor - high, COLOURS[step.colour % COLOURS.length]];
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
function paintRow(brush, { place, name, colour: number, figure, hands }, most, top) {
  const [y, left] = [top + 34, MARGIN + 70];
  const colour = COLOURS[number % COLOURS.length];
  letter(brush, place, MARGIN, y, { size: 36, width: 60, weight: 400, colour: SOFT });
  letter(brush, isolated(name), left, y, { size: 42, width: hands ? 760 : 420, colour });
  letter(brush, String(figure), RIGHT, y, { size: 48, width: 100, align: "right" });
  if (!hands) {
    roundedBox(brush, FAINT, [570, y - 14, 360, 28], 14);
    const long = Math.max(28, (360 * figure) / most);
    if (figure) roundedBox(brush, colour, [570, y - 14, long, 28], 14);
    return top + 68;
  }
  hands.forEach((cards, index) => {
    const [line, column] = [Math.floor(index / HANDS_ON_A_LINE), index % HANDS_ON_A_LINE];
    layCards(brush, cards, left + column * 226, top + 120 + line * 104, 204);
  });
  return top + 84 + Math.ceil(hands.length / HANDS_ON_A_LINE) * 104;
}
