// Version 1 of a phone's memory: one entry "shark:GAME" for each game that has something unsent.
import { ask, isFinal } from "../../lib/requests.js";
import { readCards } from "../rules/notation.js";
import { handAt, waitingFor } from "../rules/sheet.js";
import { emptyDraft } from "../state/modes.js";
import { keep, recall } from "./browser_storage.js";

/**
 * @import { Sheet } from "../rules/sheet.js"
 * @import { Draft } from "../state/state.js"
 * @import { Request } from "../outbox/request.js"
 *
 * @typedef {{ path: string, fields: Record<string, string>, hands: Record<string, string> }} OldRequest
 * @typedef {object} OldDraft
 * @property {string | null} hand "round-seat"; without it the cards had no seat yet
 * @property {string[]} cards
 * @property {string} [text]
 * @property {boolean} [untouched]
 * @property {Record<string, string>} [held]
 * @property {OldRequest} [from]
 * @typedef {{ draft: OldDraft, parked: OldDraft[], outbox: OldRequest[], refused: OldRequest[] }} OldMemory
 */

/**
 * Sends its requests as that release would have, to the addresses that it used.
 * @param {string} id
 * @param {string} address the game's page
 * @returns {Promise<boolean>} whether the server has answered them all
 */
export async function sendFirstRelease(id, address) {
  /** @type {OldMemory | null} */
  const old = recall(`shark:${id}`);
  while (old?.outbox.length) {
    const [request] = old.outbox;
    const hands = Object.entries(request.hands).map(([turn, cards]) => [`hand-${turn}`, cards]);
    const answer = await ask(`${address}/${request.path}`, {
      ...request.fields,
      ...Object.fromEntries(hands),
    });
    if (!isFinal(answer)) return false;
    old.outbox.shift();
    if (answer.status !== 200) old.refused.push(request);
    for (const later of answer.status === 200 ? old.outbox : []) {
      if (Object.keys(later.hands).some((turn) => turn in request.hands))
        later.fields.seen = answer.data.version;
    }
    keep(`shark:${id}`, old);
  }
  return true;
}

/**
 * What was refused or never finished. Each whole hand becomes a question, and the rest goes to the tray.
 * @param {Sheet} game
 */
export function leftByFirstRelease(game) {
  /** @type {OldMemory} */
  const old = recall(`shark:${game.id}`);
  const nextSeat = waitingFor(game.rounds[game.rounds.length - 1])[0] ?? 1;
  /** @type {[string, string][]} */
  const texts = old.refused.flatMap(({ hands }) => Object.entries(hands));
  for (const { hand, cards, text, untouched, held, from } of [...old.parked, old.draft]) {
    const turn = hand ?? `${game.rounds.length}-${nextSeat}`;
    texts.push(...Object.entries((untouched && from?.hands) || held || {}));
    if (text) texts.push([turn, text]);
    for (let at = 0; at < cards.length && !untouched; at += 3)
      texts.push([turn, cards.slice(at, at + 3).join(" ")]);
  }

  /** @type {{ requests: Request[], drafts: Draft[] }} */
  const left = { requests: [], drafts: [] };
  texts.forEach(([turn, text], index) => {
    const [round, seat] = turn.split("-").map(Number);
    const draft = emptyDraft(game, { round, seat });
    const cards = readCards(text);
    if (!cards || cards.length > 3) left.drafts.push({ ...draft, text });
    else if (cards.length < 3) left.drafts.push({ ...draft, cards });
    else if (String(cards) !== String(handAt(game, draft))) {
      const hand = { round, seat, player: draft.player, seen: draft.seen, was: null, cards };
      const doubt = { tag: /** @type {const} */ ("unsent"), hand };
      left.requests.push({
        id: `${game.id}-${index}`,
        game: game.id,
        kind: "hands",
        hands: [hand],
        doubt,
      });
    }
  });
  return left;
}
