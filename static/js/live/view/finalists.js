import { gettext, ngettext } from "../../lib/gettext.js";
import { finalRound, lastOf, totalOf } from "../../rules/sheet.js";
import { nameAt } from "./labels.js";

/**
 * How the finalists stand; empty unless the final comes next.
 * @param {import("../../rules/sheet.js").Sheet} sheet
 * @param {number} round the one that has closed
 */
export function leadInFinal(sheet, round) {
  if (round + 1 !== finalRound(sheet)) return "";
  const [one, other] = lastOf(sheet.rounds).seats;
  const lead = totalOf(sheet, other, round) - totalOf(sheet, one, round);
  if (!lead) return gettext("The finalists start level");
  const name = nameAt(sheet, lead > 0 ? one : other);
  return ngettext(
    "%(name)s goes into the final %(num)s point better",
    "%(name)s goes into the final %(num)s points better",
    Math.abs(lead),
    { name },
  );
}
