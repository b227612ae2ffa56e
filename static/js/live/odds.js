import { gameAddress } from "../lib/addresses.js";
import { ask } from "../lib/requests.js";
import { finalRound, lastOf, waitingFor } from "../rules/sheet.js";

/** @import { Sheet } from "../rules/sheet.js" */

/**
 * Makes a function that gives the finalists' odds as far as they are known, and asks for them.
 * They come apart from the game, so that counting them never holds up a hand.
 * @param {() => void} onKnown
 */
export function oddsKeeper(onKnown) {
  let askedFor = "";
  /** @type {Record<number, string>} */
  let odds = {};

  /** @param {Sheet} sheet */
  async function fetchOdds(sheet) {
    const asked = (askedFor = `${sheet.id} ${sheet.version}`);
    odds = {};
    const answer = await ask(gameAddress(sheet.id, "/odds"));
    if (asked !== askedFor) return;
    if (answer?.status !== 200) askedFor = "";
    else {
      odds = answer.data;
      onKnown();
    }
  }

  /** @param {Sheet} sheet one that the server has, just as it is */
  return (sheet) => {
    const finalIsOpen =
      sheet.rounds.length === finalRound(sheet) && waitingFor(lastOf(sheet.rounds)).length === 2;
    if (!finalIsOpen) return {};
    if (askedFor !== `${sheet.id} ${sheet.version}`) fetchOdds(sheet);
    return odds;
  };
}
