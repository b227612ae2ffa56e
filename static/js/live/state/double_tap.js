// A thumb that lands twice has tapped once.

/** @typedef {{ x: number, y: number, at: number }} Spot where and when a tap landed */

const BOUNCE_MS = 400;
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
  if (!last || !spot || Math.abs(spot.at - last.at) > BOUNCE_MS) return false;
  return Math.hypot(spot.x - last.x, spot.y - last.y) < BOUNCE_PX;
}
