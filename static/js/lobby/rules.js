// The lobby's one line of rules, and what it opens to.
import { h } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";
import { dealExplained, dealName } from "../live/view/phrases.js";
import { firstTo } from "../night/phrases.js";
import { targetField } from "../night/screens.js";
import { USUAL_PLAYERS } from "../rules/dealing.js";
import { DEALS } from "../rules/deck.js";

/**
 * @import { Night } from "../night/score.js"
 * @import { Rules } from "../rules/sheet.js"
 */

/**
 * @param {Rules} rules
 * @param {Night} night
 */
export function rulesLine({ jokers, deal, ties }, { target }) {
  const parts = [
    jokers ? gettext("Jokers") : gettext("No jokers"),
    deal !== "classic" && dealName(deal),
    ties === "ask" && gettext("Ask the table"),
    target && firstTo(target),
  ];
  return h("span", {}, `${parts.filter(Boolean).join(" · ")} · `, h("u", {}, gettext("Change")));
}

/**
 * @param {Rules} rules
 * @param {Night} night
 * @param {unknown[][]} tables
 */
export function rulesPanel(rules, night, tables) {
  /**
   * @param {keyof Rules} rule
   * @param {string | null} value null for a switch
   * @param {string} label
   * @param {string} note
   */
  function choice(rule, value, label, note) {
    const field = value
      ? { type: "radio", value, checked: rules[rule] === value }
      : { type: "checkbox", checked: rules[rule] };
    return h(
      "label.choice",
      {},
      h("input", { ...field, name: rule, input: { type: "lobby", act: "rule", rule } }),
      h("span", {}, label, " ", h("small", {}, note)),
    );
  }
  const isSmall = tables.map((table) => table.length <= USUAL_PLAYERS);
  const deals = DEALS.map((deal) => choice("deal", deal, dealName(deal), dealExplained(deal)));
  return h(
    "div.scrolling.stack.rule-choices",
    { key: "rules" },
    h("div", {}, targetField(night)),
    choice(
      "jokers",
      null,
      gettext("Jokers"),
      gettext("Two more cards, each worth 1 to 15 as its player calls it."),
    ),
    isSmall.includes(true) &&
      h("fieldset", {}, h("legend", {}, gettext("What is shuffled back")), ...deals),
    isSmall.includes(false) &&
      h(
        "p.hint",
        {},
        gettext(
          "With 5 to 8 players the cards can run out, so the whole deck is shuffled before each round.",
        ),
      ),
    h(
      "fieldset",
      {},
      h("legend", {}, gettext("A tie for the highest total")),
      choice(
        "ties",
        "high-card",
        gettext("High card"),
        gettext("Whoever laid the higher card in that round is eaten."),
      ),
      choice(
        "ties",
        "ask",
        gettext("Ask the table"),
        gettext("Cut the deck, or let the app draw lots."),
      ),
    ),
  );
}
