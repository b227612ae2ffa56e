// How the finalists stand, before the final and after it.
import { gettext, ngettext } from "../../lib/gettext.js";
import { finalRound, lastOf, totalOf, winnerOf } from "../../rules/sheet.js";
import { nameAt } from "./labels.js";
import { whyEaten } from "./why_eaten.js";

/** @import { Sheet } from "../../rules/sheet.js" */

/**
 * Empty unless the final comes next.
 * @param {Sheet} sheet
 * @param {number} round the one that has closed
 */
export function leadInFinal(sheet, round) {
  if (round + 1 !== finalRound(sheet)) return "";
  const [one, other] = lastOf(sheet.rounds).seats;
  const lead = totalOf(sheet, other, round) - totalOf(sheet, one, round);
  if (!lead) return gettext("The finalists start level");
  const name = nameAt(sheet, lead > 0 ? one : other);
  return ngettext(
    "%(name)s leads by %(num)s point",
    "%(name)s leads by %(num)s points",
    Math.abs(lead),
    { name },
  );
}

/**
 * It follows "Ann wins": by how much, or why, if the totals did not decide.
 * @param {Sheet} sheet a finished one
 */
export function winningMargin(sheet) {
  const { eaten, reason } = lastOf(sheet.rounds);
  const second = Number(eaten);
  if (reason === "left") return gettext("%(name)s went home", { name: nameAt(sheet, second) });
  const margin = totalOf(sheet, second) - totalOf(sheet, Number(winnerOf(sheet)));
  return (
    whyEaten(sheet, sheet.rounds.length) ||
    ngettext("by %(num)s point", "by %(num)s points", margin)
  );
}
