// People coming and going: what can be done from a seat, and who plays next.
import { gameAddress } from "../../lib/addresses.js";
import { h } from "../../lib/dom.js";
import { faceBadge } from "../../lib/face.js";
import { nameSaid } from "../../lib/names.js";
import { gettext, isolated, listed } from "../../lib/gettext.js";
import { benchOf, eveningOf, playersAfter } from "../../night/evening.js";
import { rematchOf } from "../../rules/dealing.js";
import { leftIn, placeOf } from "../../rules/sheet.js";
import { faceAt, nameAt } from "./labels.js";

/**
 * @import { Player, Sheet } from "../../rules/sheet.js"
 * @import { State } from "../state/state.js"
 */

/**
 * @param {State} state
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function seatPanel(state, sheet, seat) {
  const hasGone = hasGoneHome(state, sheet, seat);
  const label = hasGone ? gettext("Has not gone home") : gettext("Went home");
  const player = sheet.players[seat - 1].id;
  // Someone who is out of this game forfeits nothing, and only stops waiting for the next.
  const isOut = placeOf(sheet, seat) && !leftIn(sheet, seat);
  const tap = isOut
    ? { type: "presence", player, here: hasGone }
    : { type: "left", seat, player, gone: !hasGone };
  const takeOver = gameAddress(sheet.id, `/seats/${seat}`);
  return h(
    "div.actions.seat-panel",
    { role: "dialog", "aria-labelledby": "whose" },
    faceBadge(faceAt(sheet, seat)),
    h("h2", { id: "whose" }, nameAt(sheet, seat)),
    !(isOut && sheet.isPast) && h("button", { tap }, label),
    !isOut && !hasGone && h("p.hint", {}, gettext("They are out, and nobody is eaten this round.")),
    // A game that the server has not heard of has no pages yet.
    sheet.version > 0 && h("a.button", { href: takeOver }, gettext("Someone takes over")),
    h("button", { tap: { type: "cancel" } }, gettext("Cancel")),
  );
}

/**
 * In the middle of this game, or since they were eaten.
 * @param {State} state
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function hasGoneHome(state, sheet, seat) {
  if (leftIn(sheet, seat)) return true;
  return !!placeOf(sheet, seat) && eveningOf(state).gone.includes(sheet.players[seat - 1].id);
}

/**
 * For a phone whose player waits for a seat.
 * @param {State} state
 * @param {Sheet} sheet
 */
export function standing(state, sheet) {
  const { coming, room } = benchOf(eveningOf(state), sheet);
  const position = coming.findIndex(({ id }) => id === state.me);
  if (position < 0) return "";
  return position < Math.max(sheet.players.length, room)
    ? gettext("You sit this game out, and play the next")
    : gettext("You are waiting for a seat");
}

/**
 * What `Play again` would deal: "Eve in for Dee", "Cy deals", and whether anyone comes in.
 * @param {State} state
 * @param {Sheet} sheet
 */
export function nextDeal(state, sheet) {
  const next = rematchOf(sheet, "", playersAfter(state, sheet));
  const coming = namesNotIn(next.players, sheet.players);
  const going = namesNotIn(sheet.players, next.players);
  const dealer = gettext("%(name)s deals", { name: nameAt(next, next.dealer) });
  let change = going && gettext("Without %(names)s", { names: going });
  if (coming) change = gettext("With %(names)s", { names: coming });
  if (coming && going) change = gettext("%(coming)s in for %(going)s", { coming, going });
  return { change, dealer, rotates: !!coming };
}

/**
 * @param {Player[]} players
 * @param {Player[]} others
 */
function namesNotIn(players, others) {
  const missing = players.filter(({ id }) => !others.some((other) => other.id === id));
  return listed(missing.map((player) => isolated(nameSaid(player))));
}
