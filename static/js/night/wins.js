import { h } from "../lib/dom.js";
import { ngettext } from "../lib/gettext.js";

/** @import { Night } from "./score.js" */

/**
 * The sheet with each player's wins of tonight, for the seats.
 * @param {import("../rules/sheet.js").Sheet} sheet
 * @param {Night} night
 */
export function withWins(sheet, night) {
  const players = sheet.players.map((player) => {
    const wins = night.players.find(({ id }) => id === player.id)?.wins;
    if (!wins) return player;
    const label = ngettext("%(num)s win", "%(num)s wins", wins);
    return {
      ...player,
      badge: h("i.wins", { role: "img", "aria-label": label, "data-wins": wins }),
    };
  });
  return { ...sheet, players };
}
