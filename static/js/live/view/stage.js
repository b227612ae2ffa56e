// The frame of a screen with a result: the moment, the status, a caption, and then the facts with
// the buttons. A wide screen has those last two on its right. See play/result*.css.
import { h } from "../../lib/dom.js";
import { gettext } from "../../lib/gettext.js";

/** @import { Child } from "../../lib/dom.js" */

const MOST_ROWS = 8;

/**
 * @param {number} rows how many hands' worth of height the facts need; the picture gets the rest
 * @param {Child} picture
 * @param {string | false} [toMe] what this phone's own player reads in place of the status
 */
export function stage(rows, picture, toMe) {
  return h(
    "div.stage",
    { class: toMe && "is-me", "data-rows": Math.min(rows, MOST_ROWS) },
    picture,
    toMe && h("h2.to-me", {}, toMe),
  );
}

/** @param {...string} lines */
export function caption(...lines) {
  return h("div.caption", {}, ...lines.map((line) => line && h("p", {}, line)));
}

/**
 * The facts give way to the buttons, which stay in view for any number of players.
 * @param {Child[]} facts
 * @param {Child} buttons
 */
export function side(facts, buttons) {
  const scrolls = { role: "group", "aria-label": gettext("Scores"), tabindex: 0 };
  return h("div.result-side", {}, h("div.facts", scrolls, ...facts), buttons);
}
