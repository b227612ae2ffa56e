// What the coach says: one short thing at a time.
import { gettext, ngettext } from "../lib/gettext.js";
import { modeOf } from "../live/state/modes.js";
import { cardsText } from "../live/view/labels.js";
import { CARDS_LAID, mergedHand, pointsOf, sumOf } from "../rules/cards.js";
import { finalRound, handAt } from "../rules/sheet.js";
import { LEARNER, cardsHeld, lowestOf } from "./deal.js";
import { sheetOf, tappedIn } from "./game.js";

/** @import { Practice } from "./game.js" */

/** @param {Practice} practice */
export function coachSays(practice) {
  const mode = modeOf(practice.state);
  if (mode.tag === "entering")
    return practice.slip ? aboutSlip(practice, practice.slip) : atTheKeys(practice);
  if (mode.tag === "result") return atTheResult(practice, mode.round);
  if (mode.tag === "tied") return gettext("There’s no deck to cut here, so tap “Draw lots”.");
  return gettext("That’s it! With a real deck, lay your 3 cards on the table, then tap them here.");
}

/**
 * @param {Practice} practice
 * @param {NonNullable<Practice["slip"]>} slip
 */
function aboutSlip(practice, slip) {
  if (slip.tag === "held") return gettext("Find that card on the keys, and tap it there.");
  if (slip.tag !== "not-held")
    return gettext("In a real game, tap a player to enter or fix their cards.");
  const card = cardsText([slip.card]);
  return mergedHand(cardsHeld(sheetOf(practice), practice.seed)[LEARNER], [slip.card])
    ? gettext("You have no other %(card)s. Pick another card.", { card })
    : gettext("You have no %(card)s. Pick one of your 6 cards.", { card });
}

/** @param {Practice} practice */
function atTheKeys(practice) {
  const sheet = sheetOf(practice);
  const cards = tappedIn(practice);
  const tapped = cards.length;
  const lowest = lowestOf(cardsHeld(sheet, practice.seed)[LEARNER]).map(pointsOf);
  if (cards.some((card) => pointsOf(card) > Math.max(...lowest)))
    return gettext("You have lower cards. Tap “Undo” to swap.");
  if (tapped === CARDS_LAID - 1) return gettext("One more, then call “Shark attacks!”");
  if (sheet.rounds.length === finalRound(sheet))
    return gettext("The final: 6 new cards. The lower total wins!");
  if (sheet.rounds.length > 1) return gettext("You kept 3 and drew 3. Lay your lowest 3 again.");
  return tapped
    ? gettext("A corner gives the suit. Just the number is fine too.")
    : gettext("These are your cards. Tap your lowest 3 on the keys.");
}

/**
 * @param {Practice} practice
 * @param {number} round
 */
function atTheResult(practice, round) {
  const sheet = sheetOf(practice);
  const laid = handAt(sheet, { round, seat: LEARNER });
  if (!laid) return gettext("Once eaten, you watch. The last one swimming wins.");
  const lowest = lowestOf(cardsHeld(sheet, practice.seed, round)[LEARNER]);
  const extra = sumOf(laid) - sumOf(lowest);
  if (extra) {
    return ngettext(
      "Your lowest 3 were %(cards)s: %(num)s point less. Low is safe!",
      "Your lowest 3 were %(cards)s: %(num)s points less. Low is safe!",
      extra,
      { cards: cardsText(lowest) },
    );
  }
  if (sheet.rounds[round - 1].eaten === LEARNER)
    return gettext("Bad luck! The highest total is eaten.");
  return round === 1
    ? gettext("You’re safe! The shark eats the highest total.")
    : gettext("Points add up, round after round. You’re in the final!");
}
