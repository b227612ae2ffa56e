// Sends the outbox from a page that is not the game's.
import { ask, isFinal } from "../lib/requests.js";
import { holdingsOf } from "../table/away/holdings.js";
import { changeStored, storedTable } from "../table/away/stored_table.js";
import { endingKeeper } from "../night/ending.js";
import { overlay, questionIn, unsentGames } from "../live/outbox/overlay.js";
import { nextCall, takeAnswer } from "../live/outbox/sending.js";

/**
 * Their cause may have passed, as when a removed phone has joined again. Wrong seats stay wrong.
 * @param {string} clubId
 */
export function forgetRefusals(clubId) {
  changeStored(clubId, ({ outbox }) => {
    for (const request of outbox) {
      const { doubt, kind } = request;
      if (doubt?.tag === "refused" && (doubt.gone || kind !== "deal")) delete request.doubt;
    }
  });
}

/** @param {string} clubId */
export function needsAnswer(clubId) {
  const state = storedTable(clubId);
  return !!state && unsentGames(state).some((id) => questionIn(overlay(state, id)));
}

/**
 * @param {string} clubId
 * @returns {Promise<boolean>} whether it is worth sending the next at once
 */
export async function sendNext(clubId) {
  const { urls } = holdingsOf(clubId);
  const call = urls && changeStored(clubId, nextCall);
  if (!call) return false;
  const answer = await ask(urls[call.kind].replace("GAME", call.game), call.body);
  return !!changeStored(clubId, (state) => {
    state.sending = call;
    takeAnswer(state, call, answer);
    return !state.failedAt;
  });
}

/**
 * `End the night` goes up after its games. If it cannot, the next page tries again.
 * @param {string} clubId
 */
export function sendEnding(clubId) {
  const { urls } = holdingsOf(clubId);
  if (!urls) return;
  const ending = endingKeeper(
    clubId,
    async (date, fields) =>
      isFinal(await ask(urls.nightPage.replace("DATE", date), new URLSearchParams(fields))),
    () => {},
  );
  ending.sendNow();
}
