import { h } from "../lib/dom.js";
import { ngettext } from "../lib/gettext.js";

/** @import { Night } from "./score.js" */

const COLOURS = 8;

/**
 * The sheet with each player's wins and colour of tonight, for the seats.
 * @param {import("../rules/sheet.js").Sheet} sheet
 * @param {Night} night
 */
export function withWins(sheet, night) {
  const players = sheet.players.map((player) => {
    const wins = night.players.find(({ id }) => id === player.id)?.wins;
    if (!wins) return player;
    const label = ngettext("%(num)s win", "%(num)s wins", wins);
    const shown = wins > 2 ? `●${wins}` : "●".repeat(wins);
    return {
      ...player,
      badge: h("i.wins", { role: "img", "aria-label": label, "data-shown": shown }),
    };
  });
  const colours = players.map((player) => {
    const runner = night.players.find(({ id }) => id === player.id);
    return runner ? nightColour(runner) : 0;
  });
  // In a crowd, two at one table may have the same.
  const areDistinct = new Set([0, ...colours]).size > colours.length;
  return { ...sheet, players, colours: areDistinct ? colours : undefined };
}

/** @param {{ number: number }} runner */
export function nightColour({ number }) {
  return (number % COLOURS) + 1;
}
