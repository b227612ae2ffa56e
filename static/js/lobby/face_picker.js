// "Pick a creature". A tap takes effect at once, so there is nothing to save or cancel.
import { h } from "../lib/dom.js";
import { colourClass, faceBadge } from "../lib/face.js";
import { gettext, isolated } from "../lib/gettext.js";
import { nameSaid } from "../lib/names.js";
import { COLOURS, CREATURES } from "../rules/faces.js";
import { faceChoice } from "./face_change.js";

/**
 * @import { State } from "../live/state/state.js"
 * @import { Parts } from "../live/view/screen.js"
 * @import { Face } from "../rules/faces.js"
 */

/**
 * Null unless a face is being chosen.
 * @param {State} state
 * @returns {Parts | null}
 */
export function facePicker(state) {
  const choice = faceChoice(state);
  if (!choice) return null;
  const { who, face, creatures, colours } = choice;
  /**
   * One that is taken keeps its place, so that nothing moves under a thumb while others choose.
   * @param {Partial<Face>} change
   * @param {string} name
   */
  function option(change, name) {
    const { creature, colour } = { ...face, ...change };
    return h(
      "button",
      {
        key: name,
        tap: { type: "face", ...change },
        "aria-label": name,
        disabled: !creatures.includes(creature) || !colours.includes(colour),
        "aria-pressed": String(creature === face.creature && colour === face.colour),
      },
      faceBadge({ creature: change.creature ?? "", colour }),
    );
  }
  return {
    title: [h("h1", {}, gettext("Pick a creature"))],
    below: [
      h(
        "div.scrolling.face-picker",
        { key: "faces", class: colourClass(face) },
        h(
          "div.portrait",
          {},
          // A new element for each face, so that it bobs up again.
          h("span", { key: face.creature + face.colour }, faceBadge(face)),
          h("h2", {}, isolated(nameSaid(who))),
        ),
        h(
          "div.options",
          {},
          h(
            "div.creatures",
            { role: "group", "aria-label": gettext("Creature") },
            ...CREATURES.map((creature) => option({ creature }, creatureName(creature))),
          ),
          h(
            "div.colours",
            { role: "group", "aria-label": gettext("Colour") },
            ...COLOURS.map((colour) => option({ colour }, colourName(colour))),
          ),
        ),
      ),
      h("div.actions", {}, h("button.primary", { tap: { type: "cancel" } }, gettext("Done"))),
    ],
  };
}

/**
 * templates/club/face_fields.html has the same names.
 * @param {string} creature
 */
function creatureName(creature) {
  /** @type {Record<string, string>} */
  const names = {
    "🐙": gettext("Octopus"),
    "🐢": gettext("Turtle"),
    "🦀": gettext("Crab"),
    "🐡": gettext("Pufferfish"),
    "🐬": gettext("Dolphin"),
    "🐳": gettext("Whale"),
    "🐠": gettext("Tropical fish"),
    "🦑": gettext("Squid"),
    "🐧": gettext("Penguin"),
    "🦐": gettext("Shrimp"),
    "🐚": gettext("Seashell"),
    "🐟": gettext("Fish"),
  };
  return names[creature];
}

/** @param {number} colour */
function colourName(colour) {
  return [
    gettext("Yellow"),
    gettext("Turquoise"),
    gettext("Pink"),
    gettext("Violet"),
    gettext("Green"),
    gettext("Orange"),
    gettext("Blue"),
    gettext("Magenta"),
  ][colour - 1];
}
