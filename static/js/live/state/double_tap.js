// A thumb that lands twice has tapped once.

/**
 * @typedef {{ x: number, y: number, at: number, movedKeys?: boolean }} Spot
 *   Where and when a tap landed, and whether it made the keys come or go.
 */

const BOUNCE_MS = 400;
// Nobody reads a new screen and aims at it sooner than this.
const NEW_SCREEN_MS = 700;
const BOUNCE_PX = 20;

/**
 * Its time is the event's own, since a busy phone handles the second tap late.
 * @param {MouseEvent} click
 * @returns {Spot | null} null for a click made by the keyboard
 */
export function spotOf({ detail, clientX, clientY, timeStamp }) {
  return detail ? { x: clientX, y: clientY, at: timeStamp } : null;
}

/**
 * @param {Spot | null} last
 * @param {Spot | null | undefined} spot
 */
export function isBounce(last, spot) {
  if (!last || !spot) return false;
  if (Math.abs(spot.at - last.at) > (last.movedKeys ? NEW_SCREEN_MS : BOUNCE_MS)) return false;
  return Math.hypot(spot.x - last.x, spot.y - last.y) < BOUNCE_PX;
}
