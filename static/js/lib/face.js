// A player's face as markup. `face` in templates/parts.html draws the same.
import { h } from "./dom.js";

/** @import { Face } from "../rules/faces.js" */

/**
 * A name stands beside it, so a screen reader passes over it.
 * @param {Face} face
 * @param {boolean} [isCrowned]
 */
export function faceBadge(face, isCrowned = false) {
  return h("i.face", {
    class: colourClass(face) + (isCrowned ? " crowned" : ""),
    "aria-hidden": "true",
    "data-creature": face.creature,
  });
}

/** @param {Face} face */
export function colourClass({ colour }) {
  return `colour-${colour}`;
}
