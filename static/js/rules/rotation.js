// Who sits at the next game.
import { leftIn, placeOf } from "./sheet.js";

/**
 * @import { Player, Sheet } from "./sheet.js"
 *
 * @typedef {object} Bench
 * @property {Player[]} coming those who wait for this table, the longest first
 * @property {number} room how many seats the table grows to before anyone gets up
 * @property {number[]} sat by seat, a figure that is higher the longer its player has sat
 * @property {string[]} gone those who went home, were retired, or sit at another table
 */

/**
 * Those who waited longest replace those who sat longest, and of those the first eaten.
 * @param {Sheet} sheet
 * @param {Bench} bench
 * @param {boolean} [same] nobody comes in
 */
export function nextPlayers(sheet, { coming, room, sat, gone }, same) {
  const seats = sheet.players.map((player, index) => {
    const isOut = player.former || leftIn(sheet, index + 1) || gone.includes(player.id);
    return isOut ? null : player;
  });
  const leaving = [...seats.keys()].sort((one, other) => {
    const byPlace = Number(placeOf(sheet, other + 1)) - Number(placeOf(sheet, one + 1));
    return Number(!seats[other]) - Number(!seats[one]) || sat[other] - sat[one] || byPlace;
  });
  let vacant = seats.filter((player) => !player).length;
  while (seats.length < room) {
    leaving.splice(vacant++, 0, seats.length);
    seats.push(null);
  }
  if (!same) coming.slice(0, seats.length).forEach((player, nth) => (seats[leaving[nth]] = player));
  return seats.flatMap((player) => player ?? []);
}
