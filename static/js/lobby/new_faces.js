// Faces for those whom the phone seats before the server has heard of them.
import { distinct } from "../lib/names.js";
import { COLOURS, CREATURES } from "../rules/faces.js";

/**
 * @import { Club } from "../live/state/club.js"
 * @import { Face } from "../rules/faces.js"
 */

// The server gives faces to those who scan from the front of each list, and knows nothing of the
// names that are being typed. These come from further back, so a full table meets no face twice.
const CREATURE_ORDER = [8, 7, 5, 6, 4, 3, 2, 1, 0, 9, 10, 11].map((at) => CREATURES[at]);
const COLOUR_ORDER = [...COLOURS].reverse();

/**
 * One that none of the others has, and as few as possible in the club.
 * @param {Club} club
 * @param {Partial<Face>[]} others
 * @param {Partial<Face>} [own] is kept, as far as the others leave it free
 * @returns {Face}
 */
export function newFace({ regulars, guests }, others, own = {}) {
  const members = distinct([...regulars, ...guests]);
  /**
   * @template {keyof Face} Feature
   * @param {Feature} feature
   * @param {Face[Feature][]} choices
   */
  function rarest(feature, choices) {
    const free = choices.filter((each) => !others.some((other) => other[feature] === each));
    const offered = free.length ? free : choices;
    const everyone = [...members, ...others];
    const counts = offered.map((each) => everyone.filter((one) => one[feature] === each).length);
    const kept = offered.find((each) => each === own[feature]);
    return kept ?? offered[counts.indexOf(Math.min(...counts))];
  }
  return { creature: rarest("creature", CREATURE_ORDER), colour: rarest("colour", COLOUR_ORDER) };
}
