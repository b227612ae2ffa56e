// Text, boxes, cards and faces on a canvas. The browser shapes the text, so every script and emoji draws.
import { faceOf } from "./poster.js";

/**
 * @typedef {CanvasRenderingContext2D} Brush
 * @typedef {import("../rules/faces.js").Face} Face
 * @typedef {object} Lettering
 * @property {number} size
 * @property {number} width
 * @property {string} [colour]
 * @property {CanvasTextAlign} [align]
 * @property {number} [weight]
 * @property {number} [lines] the most that it may take
 */

const INK = "#f2f8fb";
export const DARK_INK = "#15202b";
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
const LEADING = 1.15;
const SMALLEST_SHARE = 0.55;
/** @type {Record<string, string>} */
const PIP_COLOURS = { "♥": "#c2182c", "♦": "#c2182c", "★": "#6a2bb5" };

/**
 * Writes the whole text, centred on the height `y`: on more lines, then smaller, then squeezed.
 * @param {Brush} brush
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {Lettering} lettering
 */
export function letter(brush, text, x, y, lettering) {
  const { width, colour = INK, align = "left" } = lettering;
  const { size, lines } = fitted(brush, text, lettering);
  brush.fillStyle = colour;
  brush.textAlign = align;
  brush.textBaseline = "middle";
  lines.forEach((line, index) => {
    brush.fillText(line, x, y + (index - (lines.length - 1) / 2) * size * LEADING, width);
  });
}

/**
 * How high `letter` will make the text.
 * @param {Brush} brush
 * @param {string} text
 * @param {Lettering} lettering
 */
export function heightOf(brush, text, lettering) {
  const { size, lines } = fitted(brush, text, lettering);
  return lines.length * size * LEADING;
}

/**
 * @param {Brush} brush
 * @param {string} colour
 * @param {number[]} box its left, top, width and height
 * @param {number} radius
 */
export function roundedBox(brush, colour, [left, top, width, height], radius) {
  const [right, bottom] = [left + width, top + height];
  brush.fillStyle = colour;
  brush.beginPath();
  brush.moveTo(left + radius, top);
  brush.arcTo(right, top, right, bottom, radius);
  brush.arcTo(right, bottom, left, bottom, radius);
  brush.arcTo(left, bottom, left, top, radius);
  brush.arcTo(left, top, right, top, radius);
  brush.fill();
}

/** @param {Face} face */
export function colourOf({ colour }) {
  return COLOURS[colour - 1];
}

/**
 * @param {Brush} brush
 * @param {Face} face
 * @param {number[]} middle
 * @param {number} size across
 */
export function drawFace(brush, face, [x, y], size, isCrowned = false) {
  roundedBox(brush, colourOf(face), [x - size / 2, y - size / 2, size, size], size / 2);
  /** @type {Lettering} */
  const emoji = { size: size * 0.56, width: size, weight: 400, align: "center", colour: DARK_INK };
  letter(brush, face.creature, x, y + size * 0.04, emoji);
  if (isCrowned)
    letter(brush, "👑", x, y - size * 0.62, { ...emoji, size: size * 0.46, colour: INK });
}

/**
 * Three cards side by side, in all `width` wide and centred on the height `y`.
 * @param {Brush} brush
 * @param {string[]} cards
 * @param {number} left
 * @param {number} y
 * @param {number} width
 */
export function layCards(brush, cards, left, y, width) {
  const pitch = width / 3;
  const [wide, high] = [pitch * 0.93, pitch * 1.3];
  cards.map(faceOf).forEach(({ rank, pip }, index) => {
    const x = left + index * pitch;
    roundedBox(brush, "#fffdf6", [x, y - high / 2, wide, high], pitch / 7);
    /** @type {Lettering} */
    const lettering = { size: pitch * 0.58, width: wide, align: "center" };
    lettering.colour = PIP_COLOURS[pip] ?? DARK_INK;
    letter(brush, rank, x + wide / 2, pip ? y - high * 0.2 : y, lettering);
    // U+FE0E keeps a phone from turning the suit into an emoji.
    if (pip) letter(brush, `${pip}\ufe0e`, x + wide / 2, y + high * 0.24, lettering);
  });
}

/**
 * Leaves the brush with the font that it chose.
 * @param {Brush} brush
 * @param {string} text
 * @param {Lettering} lettering
 */
function fitted(brush, text, { size: largest, width, weight = 700, lines: most = 1 }) {
  for (let size = largest; ; size *= 0.94) {
    brush.font = `${weight} ${size}px system-ui, Roboto, sans-serif`;
    const lines = wrapped(brush, text, width, most);
    const fits = lines.every((line) => brush.measureText(line).width <= width);
    if (fits || size < largest * SMALLEST_SHARE) return { size, lines };
  }
}

/**
 * @param {Brush} brush
 * @param {string} text
 * @param {number} width
 * @param {number} most lines; the last takes all that is left
 */
function wrapped(brush, text, width, most) {
  const [first, ...words] = text.split(" ");
  const lines = [first];
  for (const word of words) {
    const last = lines[lines.length - 1];
    if (lines.length < most && brush.measureText(`${last} ${word}`).width > width) {
      // A name that goes on to the next line must be set apart there too.
      const inName = last.lastIndexOf("\u2068") > last.lastIndexOf("\u2069");
      lines.push(inName ? `\u2068${word}` : word);
    } else {
      lines[lines.length - 1] = `${last} ${word}`;
    }
  }
  return lines;
}
