// Several games side by side on the TV: each one's round, and its players' totals or places.
import { h } from "../../lib/dom.js";
import { faceBadge } from "../../lib/face.js";
import { gettext, ordinal } from "../../lib/gettext.js";
import { placeOf, totalOf, winnerOf } from "../../rules/sheet.js";
import { faceAt, nameAt, nameTag } from "./labels.js";
import { roundTitle } from "./phrases.js";

/**
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Table } from "../state/club.js"
 */

const MOST_TABLES_IN_LARGE_TYPE = 4;
const MOST_ROWS_IN_LARGE_TYPE = 5;

/**
 * @param {Table[]} tables
 * @param {Record<string, Sheet>} games those that have arrived
 */
export function severalTables(tables, games) {
  const panels = tables.map(({ number, game }) => games[game] && tablePanel(number, games[game]));
  const isCrowded = panels.length > MOST_TABLES_IN_LARGE_TYPE;
  return h(
    "div.tables",
    { class: isCrowded && "crowded", "data-tables": panels.length },
    ...panels,
  );
}

/**
 * @param {number} number
 * @param {Sheet} sheet
 */
function tablePanel(number, sheet) {
  const winner = winnerOf(sheet);
  const state = winner
    ? gettext("%(name)s wins", { name: nameAt(sheet, winner) })
    : roundTitle(sheet, sheet.rounds.length);
  const rows = sheet.rounds[0].seats.map((seat) => {
    const place = placeOf(sheet, seat);
    return h(
      "li",
      { class: !!place && (place === 1 ? "won" : "out") },
      faceBadge(faceAt(sheet, seat)),
      nameTag(sheet, seat),
      " ",
      h("strong", {}, place ? ordinal(place) : totalOf(sheet, seat)),
    );
  });
  return h(
    "section",
    { class: rows.length > MOST_ROWS_IN_LARGE_TYPE && "crowded" },
    h("h2", {}, gettext("Table %(number)s", { number })),
    h("small", {}, state),
    h("ol", {}, ...rows),
  );
}
