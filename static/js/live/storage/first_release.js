// Moves what version 1 of a phone's memory holds into the outbox. It had one entry, "shark:GAME",
// for each game with something unsent.
import { clubAddress } from "../../lib/addresses.js";
import { ask } from "../../lib/requests.js";
import { readCards } from "../../rules/notation.js";
import { handAt, lastOf, turnOfKey, waitingFor } from "../../rules/sheet.js";
import { emptyDraft } from "../state/modes.js";
import { nothingKept } from "../state/state.js";
import { keep, recall, storedKeys } from "./browser_storage.js";
import { clubMemory } from "./memory.js";

/**
 * @import { Hand, Move, Request } from "../outbox/request.js"
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Draft } from "../state/state.js"
 *
 * @typedef {Record<string, string>} OldHands by "round-seat"; an empty text takes a hand back
 * @typedef {object} OldRequest
 * @property {"hands" | "tiebreak" | "rules"} path
 * @property {Record<string, string>} fields
 * @property {OldHands} hands
 * @property {OldHands} before
 * @typedef {object} OldDraft
 * @property {string | null} hand "round-seat"; without it the cards had no seat yet
 * @property {string[]} cards
 * @property {string} [text]
 * @property {boolean} [untouched]
 * @property {OldHands} [held]
 * @property {OldRequest} [from]
 * @typedef {{ draft: OldDraft, parked: OldDraft[], outbox: OldRequest[], refused: OldRequest[] }} OldMemory
 */

export function firstReleaseGames() {
  return storedKeys().flatMap((key) => key.match(/^shark:([0-9a-f]{15})$/)?.[1] ?? []);
}

/**
 * An entry does not name its club, so a game that this club lacks is left for another.
 * @param {string} clubId
 */
export async function convertFirstRelease(clubId) {
  for (const id of firstReleaseGames()) {
    const game = (await ask(clubAddress(clubId, `table/${id}`)))?.data.game;
    /** @type {OldMemory | null} */
    const old = recall(`shark:${id}`);
    if (!old || !game) continue;
    const state = clubMemory(clubId).news() ?? nothingKept();
    state.games[id] = game;
    const { moves, drafts } = converted(old, game);
    state.outbox.push(...moves.map((move, index) => ({ ...move, id: `${id}-${index}`, game: id })));
    state.drafts.push(...drafts);
    if (clubMemory(clubId).write(state)) keep(`shark:${id}`, null);
  }
}

/**
 * What was on its way goes on. A whole hand that was refused or never sent becomes a question,
 * and any other cards go to the tray.
 * @param {OldMemory} old
 * @param {Sheet} game
 */
function converted(old, game) {
  const unreadable = old.outbox.filter(({ hands }) => !Object.values(hands).every(isReadable));
  /** @type {(Move & Pick<Request, "doubt">)[]} */
  const moves = old.outbox.flatMap((sent) => (unreadable.includes(sent) ? [] : moveOf(sent, game)));
  /** @type {Draft[]} */
  const drafts = [];
  const texts = [...old.refused, ...unreadable].flatMap(({ hands }) => Object.entries(hands));
  for (const [turn, text] of [...texts, ...textsBegun(old, game)]) {
    const draft = emptyDraft(game, turnOfKey(turn));
    const cards = readCards(text);
    if (!cards || cards.length > 3) drafts.push({ ...draft, text });
    else if (cards.length < 3) drafts.push({ ...draft, cards });
    else if (String(cards) !== String(handAt(game, draft))) {
      const hand = handOf(game, turn, text, "", draft.seen);
      moves.push({ kind: "hands", hands: [hand], doubt: { tag: "unsent", hand } });
    }
  }
  return { moves, drafts };
}

/** @param {string} text */
function isReadable(text) {
  return !text || readCards(text)?.length === 3;
}

/**
 * @param {OldRequest} request
 * @param {Sheet} game
 * @returns {Move[]}
 */
function moveOf({ path, fields, hands, before }, game) {
  if (path === "rules") return [{ kind: "amend", rules: { jokers: true }, hands: [] }];
  if (path === "tiebreak") {
    const { round, seat } = turnOfKey(fields.choice);
    // Seat 0 asked the server to draw lots. The tie stays open, and the table draws them again.
    return seat ? [{ kind: "tie", round, eaten: seat, was: null, hands: [] }] : [];
  }
  const sent = Object.entries(hands).map(([turn, text]) =>
    handOf(game, turn, text, before[turn], Number(fields.seen)),
  );
  return [{ kind: "hands", hands: sent }];
}

/**
 * @param {Sheet} game
 * @param {string} turn
 * @param {string} text
 * @param {string} was
 * @param {number} seen
 * @returns {Hand}
 */
function handOf(game, turn, text, was, seen) {
  const { round, seat } = turnOfKey(turn);
  const cardsIn = (/** @type {string} */ written) => (written ? readCards(written) : null);
  const player = game.players[seat - 1].id;
  return { round, seat, player, seen, was: cardsIn(was), cards: cardsIn(text) };
}

/**
 * @param {OldMemory} old
 * @param {Sheet} game
 * @returns {[string, string][]} each turn, and the cards that were tapped or typed for it
 */
function textsBegun({ parked, draft }, game) {
  const nextTurn = `${game.rounds.length}-${waitingFor(lastOf(game.rounds))[0] ?? 1}`;
  return [...parked, draft].flatMap(({ hand, cards, text, untouched, held, from }) => {
    const texts = Object.entries((untouched && from?.hands) || held || {});
    if (text) texts.push([hand ?? nextTurn, text]);
    for (let at = 0; at < cards.length && !untouched; at += 3)
      texts.push([hand ?? nextTurn, cards.slice(at, at + 3).join(" ")]);
    return texts;
  });
}
