// What the table is told about a game.
import { gettext, listed } from "../../lib/gettext.js";
import { deckSize } from "../../rules/dealing.js";
import { eatenSeats, finalRound, lastOf, staying, winnerOf } from "../../rules/sheet.js";
import { handToBeat } from "../../rules/verdict.js";
import { nameAt } from "./labels.js";

/** @import { Sheet } from "../../rules/sheet.js" */

/**
 * @param {Sheet} sheet
 * @param {number[]} seats
 */
export function namesAt(sheet, seats) {
  return listed(seats.map((seat) => nameAt(sheet, seat)));
}

/**
 * @param {Sheet} sheet
 * @param {number} round
 */
export function roundTitle(sheet, round) {
  const rounds = finalRound(sheet);
  return round === rounds
    ? gettext("Final")
    : gettext("Round %(round)s of %(rounds)s", { round, rounds });
}

/**
 * The latest result.
 * @param {Sheet} sheet
 */
export function announcement(sheet) {
  const winner = winnerOf(sheet);
  const { tied } = lastOf(sheet.rounds);
  const eaten = lastOf(eatenSeats(sheet));
  if (sheet.abandoned) return gettext("This game is abandoned");
  if (winner) return gettext("%(name)s wins", { name: nameAt(sheet, winner) });
  if (tied.length) return gettext("%(names)s are tied", { names: namesAt(sheet, tied) });
  if (!eaten) return "";
  const name = nameAt(sheet, eaten);
  return sheet.rounds.find((round) => round.eaten === eaten)?.reason === "left"
    ? gettext("%(name)s went home", { name })
    : gettext("%(name)s is eaten", { name });
}

/**
 * For under the podium.
 * @param {Sheet} sheet
 */
export function lastWin(sheet) {
  const winner = winnerOf(sheet);
  return winner ? gettext("%(name)s wins the last game", { name: nameAt(sheet, winner) }) : "";
}

/**
 * How to deal the current round.
 * @param {Sheet} sheet
 */
export function instruction(sheet) {
  const { deal } = sheet.rules;
  const deck = deckSize(sheet);
  const out = eatenSeats(sheet);
  const isFinal = sheet.rounds.length === finalRound(sheet);
  if (!out.length) {
    return gettext(
      "%(dealer)s shuffles all %(deck)s cards and deals 6 each. Lay your 3 lowest and call “Shark attacks!”",
      {
        dealer: nameAt(sheet, sheet.dealer),
        deck,
      },
    );
  }
  if (deal === "reshuffle") {
    return gettext("Shuffle all %(deck)s cards together and deal 6 to each player still in.", {
      deck,
    });
  }
  if (deal === "fresh" && isFinal) {
    const eaten = namesAt(sheet, [...out].sort());
    return gettext(
      "All discard. Shuffle the draw pile with the cards laid by %(eaten)s, and deal 6 each.",
      { eaten },
    );
  }
  if (deal === "fresh") {
    const players = namesAt(sheet, staying(lastOf(sheet.rounds)));
    return gettext("All discard. Deal 6 new cards each to %(players)s.", { players });
  }
  const eaten = nameAt(sheet, lastOf(out));
  if (!isFinal)
    return gettext("%(eaten)s discards. The others keep their 3 unplayed cards and draw 3.", {
      eaten,
    });
  if (deal === "finalists") {
    return gettext(
      "%(eaten)s discards. Shuffle the draw pile with the finalists’ cards, laid and unplayed, and deal 6 each.",
      {
        eaten,
      },
    );
  }
  return gettext(
    "%(eaten)s discards. Shuffle the draw pile with the finalists’ unplayed cards, and deal 6 each.",
    { eaten },
  );
}

/**
 * What the round's last hand has to beat.
 * @param {Sheet} sheet
 */
export function challenge(sheet) {
  const last = handToBeat(sheet);
  if (!last) return "";
  const name = nameAt(sheet, last.seat);
  if (last.outlook === "lost") return gettext("No hand can save %(name)s now.", { name });
  if (last.outlook === "tie")
    return gettext("%(name)s can only tie, with %(tie)s points.", { name, tie: last.under });
  if (last.outlook === "safe") return gettext("%(name)s is safe with any hand.", { name });
  const values = { name, points: last.under - 1, tie: last.under };
  return gettext("%(name)s needs %(points)s or less (%(tie)s is a tie).", values);
}

/** @param {string} deal */
export function dealName(deal) {
  /** @type {Record<string, string>} */
  const names = {
    classic: gettext("Classic"),
    finalists: gettext("Finalists’ cards return"),
    fresh: gettext("Fresh hands"),
    reshuffle: gettext("Reshuffle everything"),
  };
  return names[deal];
}

/** @param {string} deal */
export function dealExplained(deal) {
  /** @type {Record<string, string>} */
  const meanings = {
    classic: gettext("Keep 3 and draw 3. Laid cards never come back."),
    finalists: gettext(
      "Keep 3 and draw 3. The finalists’ laid cards are shuffled back for the final.",
    ),
    fresh: gettext(
      "6 new cards each round. The eaten players’ laid cards are shuffled back for the final.",
    ),
    reshuffle: gettext("The whole deck is shuffled before each round. A house rule."),
  };
  return meanings[deal];
}
