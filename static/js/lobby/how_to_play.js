// The game in three lines. templates/club/joining/parts.html draws the same.
import { h } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";
import { handFaces } from "../live/view/labels.js";

/** @import { Child } from "../lib/dom.js" */

export function howToPlay() {
  return h(
    "ol.how-to-play",
    { "aria-label": gettext("How to play") },
    line(
      handFaces(["2S", "4H", "7C"]),
      gettext("Lay your lowest 3 of 6 cards."),
      gettext("Jack 11, queen 12, king 13, ace 15."),
    ),
    line(
      h("i.fin"),
      gettext("The highest total is eaten."),
      gettext("Points add up, round after round."),
    ),
    line(h("i.crown"), gettext("Last one swimming wins."), gettext("It takes about 3 minutes.")),
  );
}

/**
 * @param {Child} picture
 * @param {string} rule
 * @param {string} detail
 */
function line(picture, rule, detail) {
  return h(
    "li",
    {},
    h("span", { "aria-hidden": "true" }, picture),
    h("p", {}, h("strong", {}, rule), " ", detail),
  );
}
