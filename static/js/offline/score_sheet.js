// Games as a score sheet, in the columns that the import reads. docs/formats.md describes them.
import { sumOf } from "../rules/cards.js";
import { stampOf } from "./next_night.js";

/** @import { Sheet } from "../rules/sheet.js" */

const COLUMNS = [
  "game",
  "played_at",
  "deal",
  "jokers",
  "ties",
  "round",
  "seat",
  "player",
  "cards",
  "points",
  "eaten",
];
const BOM = "\ufeff";

/** @param {{ sheet: Sheet, dealtAt: number | undefined }[]} games */
export function scoreSheet(games) {
  const rows = games.flatMap(({ sheet, dealtAt }) => {
    const { deal, jokers, ties } = sheet.rules;
    const playedAt = dealtAt ? stampOf(dealtAt) : (sheet.playedAt ?? "");
    return handRows(sheet).map((row) => [sheet.id, playedAt, deal, jokers, ties, ...row]);
  });
  return (
    BOM + [COLUMNS, ...rows].map((row) => `${row.map(String).map(csvCell).join(",")}\r\n`).join("")
  );
}

/** @param {Sheet} sheet */
function handRows({ rounds, players }) {
  return rounds.flatMap(({ seats, hands, eaten, reason }, index) =>
    seats.map((seat) => {
      const cards = hands[seat];
      const mark = seat !== eaten ? "" : reason === "left" ? "went-home" : reason;
      return [
        index + 1,
        seat,
        players[seat - 1].name,
        cards?.join(" ") ?? "",
        cards ? sumOf(cards) : "",
        mark,
      ];
    }),
  );
}

/** @param {string} text */
function csvCell(text) {
  // A spreadsheet would run it as a formula. The import takes the mark off.
  const inert = /^'*[-=+@＝＋－＠]/.test(text) ? `'${text}` : text;
  return /[",;|\t\r\n]/.test(inert) ? `"${inert.replace(/"/g, '""')}"` : inert;
}
