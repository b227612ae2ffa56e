// Who sits at the next game. It mirrors Night.rotation in services/night/rotation.py.
import { USUAL_PLAYERS } from "./dealing.js";
import { leftIn, placeOf } from "./sheet.js";

/**
 * @import { Player, Sheet } from "./sheet.js"
 *
 * @typedef {object} Bench
 * @property {Player[]} coming those who wait for this table, the longest first
 * @property {number[]} sat by seat, a figure that is higher the longer its player has sat
 * @property {string[]} gone its players who went home or to another table
 *
 * @typedef {{ benches?: Record<string, Bench>, retired?: string[] }} Benches the first by game
 */

/**
 * Those who waited longest replace those who sat longest, and of those the first eaten.
 * @param {Sheet} sheet
 * @param {Benches} club
 * @param {boolean} [same] nobody comes in
 */
export function nextPlayers(sheet, { benches, retired = [] }, same) {
  const { coming = [], sat = [], gone = [] } = benches?.[sheet.id] ?? {};
  const seats = sheet.players.map((player, index) => {
    const isOut =
      player.former || leftIn(sheet, index + 1) || [...gone, ...retired].includes(player.id);
    return isOut ? null : player;
  });
  const leaving = [...seats.keys()].sort((one, other) => {
    const byPlace = Number(placeOf(sheet, other + 1)) - Number(placeOf(sheet, one + 1));
    return Number(!seats[other]) - Number(!seats[one]) || sat[other] - sat[one] || byPlace;
  });
  // A small table grows to four before anyone gets up.
  let vacant = seats.filter((player) => !player).length;
  while (seats.length < USUAL_PLAYERS) {
    leaving.splice(vacant++, 0, seats.length);
    seats.push(null);
  }
  if (!same) coming.slice(0, seats.length).forEach((player, nth) => (seats[leaving[nth]] = player));
  return seats.flatMap((player) => player ?? []);
}
