// The letters on the cards, in the page's language.
import { pgettext } from "./gettext.js";

/** @param {string} rank */
export function rankLetter(rank) {
  /** @type {Record<string, string>} */
  const letters = {
    J: pgettext("on a card", "J"),
    Q: pgettext("on a card", "Q"),
    K: pgettext("on a card", "K"),
    A: pgettext("on a card", "A"),
  };
  return letters[rank] ?? rank;
}
