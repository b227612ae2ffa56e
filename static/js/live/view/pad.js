// The tray and the keys.
import { h } from "../../lib/dom.js";
import { faceBadge } from "../../lib/face.js";
import { gettext, ngettext, pgettext } from "../../lib/gettext.js";
import { rankLetter } from "../../lib/card_letters.js";
import {
  ACE_POINTS,
  CARDS_LAID,
  JOKER,
  RANKS,
  SUITS,
  pointsOf,
  rankOf,
  suitOf,
  sumOf,
} from "../../rules/cards.js";
import { cardsOut } from "../../rules/deck.js";
import { handAt, lastOf, turnKey } from "../../rules/sheet.js";
import { alreadyLaid } from "./clashes.js";
import { cardFace, cardName, cardsText, colourOf, faceAt, nameAt } from "./labels.js";

/**
 * @import { Card } from "../../rules/cards.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @typedef {Turn & { cards: Card[], was: Card[] | null }} InTray
 */

// A longer banner, or a longer name in it, needs smaller type. Both count a name's two marks.
const SHORT_BANNER = 15;
const SHORT_NAME = 10;

export function undoButton() {
  return h("button.undo", { tap: { type: "undo" } }, pgettext("beside the cards", "Undo"));
}

/**
 * The banner that says whose cards the keys take, with those cards.
 * @param {Sheet} sheet
 * @param {InTray} hand
 * @param {number[]} wrong the places of the cards that the deck may rule out
 * @param {boolean} isAnothers this phone's player is entering someone else's hand
 */
export function tray(sheet, hand, wrong, isAnothers) {
  const name = nameAt(sheet, hand.seat);
  const isThisRound = hand.round === sheet.rounds.length && !hand.was;
  const whose = isThisRound
    ? gettext("%(name)s’s cards", { name })
    : gettext("Round %(round)s: %(name)s", { round: hand.round, name });
  const isLong = !isThisRound || whose.length > SHORT_BANNER || name.length > SHORT_NAME;
  const slots = [0, 1, 2].map((index) => {
    const card = hand.cards[index];
    if (!card) return h("span.slot");
    const label = gettext("Take out %(card)s", { card: cardsText([card]) });
    const tap = { type: "take-out", index };
    return h(
      "button.slot",
      { class: wrong.includes(index) && "wrong", "aria-label": label, tap },
      cardFace(card),
    );
  });
  const prompt = isAnothers
    ? gettext("Tap the 3 cards they laid")
    : gettext("Tap the 3 cards you laid");
  const banner = h(
    "section.tray",
    {
      class: colourOf(sheet, hand.seat),
      "aria-label": gettext("The hand being entered"),
      // A new key makes a new element, which flashes.
      key: turnKey(hand),
    },
    h(
      "button.more",
      {
        "aria-label": gettext("More for %(name)s", { name }),
        tap: { type: "seat-panel", seat: hand.seat },
      },
      "⋮",
      faceBadge(faceAt(sheet, hand.seat)),
    ),
    h(
      "p",
      {},
      h("strong", { id: "whose", class: isLong && "long" }, whose),
      " ",
      h("small", {}, hand.cards.length ? runningSum(hand.cards) : prompt),
    ),
    h("div", { id: "slots" }, ...slots),
    undoButton(),
  );
  return h("div", { "aria-live": "polite" }, banner);
}

/**
 * What is amiss with the hand so far: a card that is out, or a hand that has come from elsewhere.
 * @param {Sheet} sheet
 * @param {InTray} hand
 */
export function trayWarning(sheet, hand) {
  const card = hand.cards.length < CARDS_LAID && lastOf(hand.cards);
  if (!hand.was && handAt(sheet, hand)) return gettext("Another phone has entered this hand.");
  const laid = card && cardsOut(sheet, hand)[card.split("=")[0]];
  return laid && suitOf(card) && laid.card === card
    ? alreadyLaid(sheet, { ...hand, card }, laid)
    : "";
}

/**
 * One tile a rank: a corner enters that card, and the number the rank alone.
 * @param {Sheet} sheet
 * @param {InTray} hand
 * @param {boolean} big without the corners
 * @param {import("../../lib/dom.js").Child} hint for the room beside the ace
 */
export function keys(sheet, hand, big, hint) {
  const out = cardsOut(sheet, hand);
  // A saved hand's keys would look as if a tap took them out, and it begins the hand anew.
  const lit = hand.was && hand.cards.length === CARDS_LAID ? [] : hand.cards;
  /** @param {Card} card */
  function key(card) {
    const isLit = lit.includes(card);
    return {
      class: (isLit && "lit") || (out[card] && "out"),
      "aria-label": cardName(card),
      "data-card": card,
      title:
        out[card] && gettext("%(name)s laid that card", { name: nameAt(sheet, out[card].seat) }),
      tap: { type: "card", card },
    };
  }
  const tiles = RANKS.map((rank) => {
    const corners = big ? [] : SUITS.map((suit) => h(`button.card.${suit}`, key(rank + suit)));
    const points = String(pointsOf(rank));
    return h(
      "div.tile",
      { translate: "no" },
      h(
        "button.rank",
        { ...key(rank), "data-points": points !== rank && points },
        rankLetter(rank),
      ),
      ...corners,
    );
  });
  const jokerIsLit = lit.some((card) => rankOf(card) === JOKER);
  const joker =
    sheet.rules.jokers &&
    h(
      "button.card.joker",
      {
        class: (jokerIsLit && "lit") || (out[JOKER] && "out"),
        "data-card": JOKER,
        tap: { type: "panel", tag: "joker" },
      },
      h("i"),
      gettext("Joker"),
    );
  return h(
    "section.pad.keys",
    { class: colourOf(sheet, hand.seat) + (big ? " big" : ""), "aria-label": gettext("The deck") },
    ...tiles,
    h(
      "div.beside-ace",
      {},
      joker,
      hint && h("p.hint", {}, hint),
      h("button.tool", { id: "type", tap: { toggle: "typing" } }, gettext("Type")),
      h(
        "button.tool",
        { id: "big", "aria-pressed": String(big), tap: { toggle: "big" } },
        gettext("Big keys"),
      ),
    ),
  );
}

export function jokerCalls() {
  const question = gettext("What does the joker count?");
  const calls = Array.from({ length: ACE_POINTS }, (_, index) =>
    h("button", { tap: { type: "card", card: `${JOKER}=${index + 1}` } }, index + 1),
  );
  return h(
    "div.pad.calls",
    { role: "dialog", "aria-label": question },
    h("h2", {}, question),
    ...calls,
    h("button.cancel", { tap: { type: "cancel" } }, gettext("Cancel")),
  );
}

/** @param {string} reading how the text will be read */
export function typedField(reading) {
  return h(
    "form.pad.stack.typed",
    {},
    h("input", {
      id: "typed",
      "aria-labelledby": "whose",
      placeholder: gettext("7h 10s k"),
      autocomplete: "off",
      autocorrect: "off",
      autocapitalize: "none",
      spellcheck: "false",
    }),
    h("p", { id: "reading", "aria-live": "polite" }, reading),
    h(
      "div.row",
      {},
      h("button.primary", {}, gettext("Save")),
      h("button", { type: "button", tap: { toggle: "typing" } }, gettext("Back to the keys")),
    ),
  );
}

/** @param {Card[]} cards */
function runningSum(cards) {
  const sum = sumOf(cards);
  return cards.length < CARDS_LAID
    ? gettext("%(sum)s so far", { sum })
    : ngettext("%(num)s point", "%(num)s points", sum);
}
