// What this phone has entered and the server does not have yet. It outlives the page.
import { page } from "./page.js";

const KEY = `shark:${page.game}`;

/**
 * draft: the tray: {hand: "round-seat", cards or text, seen: the game's version when it began}.
 *   Without a hand, cards pile up until the round `after` is over. A `chosen` seat was tapped.
 *   A correction is `fixing`, `untouched` at first; its `held` hands go with it, `from` a refusal.
 *   After Undo, `undone` holds the cards that were taken back.
 * parked: drafts put aside for another.
 * outbox: requests, oldest first: {path, fields, hands: {"round-seat": text}, before: the same}.
 * refused: requests that the server turned down, each with its `problem`.
 */
export const memory = {};
export const emptyDraft = () => ({ hand: null, cards: [], held: {} });

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    // With storage blocked or full, the hand still lives as long as the page.
  }
}

export const isBlank = ({ cards, text, fixing }) => !(cards.length || text || fixing);

export function nothingUnsaved() {
  const { draft, parked, outbox, refused } = memory;
  return (isBlank(draft) || (draft.untouched && !draft.from)) && !(parked.length || outbox.length || refused.length);
}

export const remember = () => keep(KEY, nothingUnsaved() ? null : memory);

export function reload() {
  Object.assign(memory, { draft: emptyDraft(), parked: [], outbox: [], refused: [] }, recall(KEY));
}

reload();
