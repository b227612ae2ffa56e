// Reads the usual ways of typing a card, so that typing needs no server. The server reads the rest.
import { rankLetter } from "../lib/card_letters.js";
import { JOKER, RANKS } from "./cards.js";

// Every page reads the Cyrillic letters, and besides them those on its own cards.
/** @type {Record<string, string>} */
const RANK_SPELLINGS = { В: "J", Д: "Q", К: "K", Т: "A" };
/** @type {Record<string, string>} */
const SUIT_SPELLINGS = {
  "♠": "S",
  "♥": "H",
  "♦": "D",
  "♣": "C",
  П: "S",
  Ч: "H",
  Б: "D",
  Т: "C",
};

/**
 * The cards, or null when any part of the text is in another form.
 * @param {string} text
 */
export function readCards(text) {
  const words = text
    .toUpperCase()
    .split(/[ ,;]+/)
    .filter(Boolean);
  const cards = words.flatMap((word) => readCard(word) ?? []);
  return cards.length === words.length ? cards : null;
}

/** @param {string} word */
function readCard(word) {
  const joker = word.match(/^(?:JOKER|ДЖОКЕР)=([1-9]|1[0-5])$/);
  if (joker) return `${JOKER}=${joker[1]}`;
  const [, typedRank, typedSuit] = word.match(/^(10|.)([SHDC♠♥♦♣ПЧБТ]?)[\ufe0e\ufe0f]?$/) ?? [];
  const rank =
    RANK_SPELLINGS[typedRank] ?? RANKS.find((each) => rankLetter(each) === typedRank) ?? typedRank;
  return RANKS.includes(rank) ? rank + (SUIT_SPELLINGS[typedSuit] ?? typedSuit) : null;
}
