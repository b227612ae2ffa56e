// What this phone has entered and the server does not have yet. It outlives the page.
import { page } from "./page.js";

const KEY = `shark:${page.game}`;

/**
 * draft: the hand in the tray: {hand: "round-seat" or null, cards, seen, fixing, held}.
 *   Without a hand, cards pile up until it is known whose they are.
 *   `held` are other corrected hands, to be sent together with this one.
 * parked: drafts put aside while a refused hand is mended.
 * outbox: requests to send, oldest first: {path, hands: {"round-seat": text}, fields}.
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

export const nothingUnsaved = () =>
  !(memory.draft.cards.length || memory.draft.text || memory.draft.fixing) &&
  !(memory.parked.length || memory.outbox.length || memory.refused.length);

export const remember = () => keep(KEY, nothingUnsaved() ? null : memory);

export function reload() {
  Object.assign(memory, { draft: emptyDraft(), parked: [], outbox: [], refused: [] }, recall(KEY));
}

reload();
