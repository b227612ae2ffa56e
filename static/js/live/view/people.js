// People coming and going: what can be done from a seat, and who plays next.
import { h } from "../../lib/dom.js";
import { nameSaid } from "../../lib/names.js";
import { gettext, isolated, listed } from "../../lib/gettext.js";
import { USUAL_PLAYERS, rematchOf } from "../../rules/dealing.js";
import { nextPlayers } from "../../rules/rotation.js";
import { leftIn, placeOf } from "../../rules/sheet.js";
import { nameAt } from "./labels.js";

/**
 * @import { Player, Sheet } from "../../rules/sheet.js"
 * @import { Club, State } from "../state/state.js"
 */

/**
 * @param {Sheet} sheet
 * @param {number} seat
 * @param {Club} club
 * @param {{ seats: string, token: string }} page the address under which each seat has its page
 */
export function seatPanel(sheet, seat, club, { seats, token }) {
  const hasGone = hasGoneHome(sheet, seat, club);
  const label = hasGone ? gettext("Has not gone home") : gettext("Went home");
  const tap = { type: "left", seat, player: sheet.players[seat - 1].id, gone: !hasGone };
  // Someone who is out of this game forfeits nothing, and only stops waiting for the next.
  const isOut = placeOf(sheet, seat) && !leftIn(sheet, seat);
  const form = h(
    "form.stack",
    { method: "post", action: `${seats}/${seat}/left` },
    h("input", { type: "hidden", name: "csrf_token", value: token }),
    h("button", { name: hasGone && "back", value: "yes" }, label),
  );
  // A game that the server has not heard of has no pages yet.
  const hasPages = sheet.version > 0;
  return h(
    "div.actions",
    { role: "dialog", "aria-labelledby": "whose" },
    h("h2", { id: "whose" }, nameAt(sheet, seat)),
    isOut ? hasPages && !sheet.isPast && form : h("button", { tap }, label),
    hasPages && h("a.button", { href: `${seats}/${seat}` }, gettext("Someone takes over")),
    h("button", { tap: { type: "cancel" } }, gettext("Cancel")),
  );
}

/**
 * In the middle of this game, or since they were eaten.
 * @param {Sheet} sheet
 * @param {number} seat
 * @param {Club} club
 */
export function hasGoneHome(sheet, seat, { benches, tables }) {
  if (leftIn(sheet, seat)) return true;
  const { id } = sheet.players[seat - 1];
  const sitsElsewhere = tables.some(
    ({ game, players }) => game !== sheet.id && players.includes(id),
  );
  return !!placeOf(sheet, seat) && !!benches?.[sheet.id]?.gone.includes(id) && !sitsElsewhere;
}

/**
 * For a phone whose player waits for a seat.
 * @param {State} state
 * @param {Sheet} sheet
 */
export function standing({ me, club }, sheet) {
  const position = club.benches?.[sheet.id]?.coming.findIndex(({ id }) => id === me) ?? -1;
  if (position < 0) return "";
  return position < Math.max(sheet.players.length, USUAL_PLAYERS)
    ? gettext("You are in the next game")
    : gettext("You are waiting for a seat");
}

/**
 * What `Play again` would deal: "Eve in for Dee · Cy deals", and whether anyone comes in.
 * @param {Sheet} sheet
 * @param {Club} club
 */
export function nextDeal(sheet, club) {
  const next = rematchOf(sheet, "", nextPlayers(sheet, club));
  const coming = namesNotIn(next.players, sheet.players);
  const going = namesNotIn(sheet.players, next.players);
  const dealer = gettext("%(name)s deals", { name: nameAt(next, next.dealer) });
  let change = going && gettext("Without %(names)s", { names: going });
  if (coming) change = gettext("With %(names)s", { names: coming });
  if (coming && going) change = gettext("%(coming)s in for %(going)s", { coming, going });
  return { note: change ? `${change} · ${dealer}` : dealer, rotates: !!coming };
}

/**
 * @param {Player[]} players
 * @param {Player[]} others
 */
function namesNotIn(players, others) {
  const missing = players.filter(({ id }) => !others.some((other) => other.id === id));
  return listed(missing.map((player) => isolated(nameSaid(player))));
}
