// Reads typed cards: the usual forms here, and any other by asking the server.
import { gameAddress } from "../lib/addresses.js";
import { ask } from "../lib/requests.js";
import { gettext, pgettext } from "../lib/gettext.js";
import { CARDS_LAID, sumOf } from "../rules/cards.js";
import { readCards } from "../rules/notation.js";
import { cardsText } from "./view/labels.js";

/** @typedef {{ cards: string[] | null, reading: string }} Reading `cards` only if they are a whole hand */

/** @type {Map<string, Reading>} */
const readings = new Map();

/**
 * What is known of the text so far.
 * @param {string} text
 * @returns {Reading | undefined}
 */
export function readingOf(text) {
  const cards = readCards(text);
  if (!cards) return readings.get(text);
  if (!cards.length) return { cards: null, reading: "" };
  if (cards.length !== CARDS_LAID) {
    return {
      cards: null,
      reading: gettext("A hand is three cards, and this is %(count)s.", { count: cards.length }),
    };
  }
  const values = { cards: cardsText(cards), points: sumOf(cards) };
  return { cards, reading: gettext("Read as %(cards)s. Points: %(points)s.", values) };
}

/**
 * @param {string} text
 * @param {{ showing: string }} state
 */
export async function read(text, { showing }) {
  if (!readCards(text) && !readings.get(text)?.cards) {
    const answer = await ask(gameAddress(showing, `/reading?cards=${encodeURIComponent(text)}`));
    const example = pgettext("typed without the server", "7h 10s k");
    const reading = gettext("Without the server, type cards in this form: %(example)s.", {
      example,
    });
    readings.set(text, answer?.status === 200 ? answer.data : { cards: null, reading });
  }
  return readingOf(text)?.cards;
}
