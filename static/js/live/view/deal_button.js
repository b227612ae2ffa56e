import { h } from "../../lib/dom.js";

/**
 * `Start game` or `Play again`, with a second line on what it would deal.
 * @param {string} label
 * @param {object} tap
 * @param {string | false} change who comes in, gets up or sits out
 * @param {...string} notes
 */
export function dealButton(label, tap, change, ...notes) {
  const rest = notes.filter(Boolean).join(" · ");
  const note = [change && h("b", {}, change), change && rest && " · ", rest];
  return h(
    "button.primary",
    { "aria-label": label, "aria-describedby": "main-note", tap },
    h("span", {}, label, h("small", { id: "main-note" }, ...note)),
  );
}
