// A question in words, with a button for each answer.
import { h } from "../../lib/dom.js";
import { gettext, isolated } from "../../lib/gettext.js";
import { dateSaid } from "../../night/phrases.js";
import { overlay } from "../outbox/overlay.js";
import { difference } from "../../rules/corrections.js";
import { handAt, handsOn, leftIn, winnerOf } from "../../rules/sheet.js";
import { choicesFor, sheetWithOwnHand } from "../state/answers.js";
import { markedIn } from "../state/refusal.js";
import { clashText } from "./clashes.js";
import { cardsText, nameAt } from "./labels.js";
import { dealExplained, dealName, namesAt } from "./phrases.js";

/**
 * @import { Question } from "../outbox/overlay.js"
 * @import { Hand, Outcome } from "../outbox/request.js"
 * @import { Rules, Sheet } from "../../rules/sheet.js"
 * @import { Choice } from "../state/answers.js"
 * @import { State } from "../state/state.js"
 */

/**
 * @param {State} state
 * @param {Question} question
 */
export function questionPanel(state, question) {
  const { request, problem, before } = question;
  const choices = choicesFor(state, question);
  const buttons = choices.map((choice) => {
    const outcomes = problem.tag === "outcome" && choice.tag === "agree" ? problem.outcomes : [];
    const outcome = outcomes.find(({ terms }) => "terms" in choice && terms === choice.terms);
    const isOtherDeal = choice.tag === "rules" && choice.rules.deal !== before.rules.deal;
    const note = isOtherDeal
      ? dealExplained(choice.rules.deal)
      : outcome
        ? consequence(before, outcome)
        : choice.tag === "discard" && costOfKeeping(state, question);
    const tap = { type: "answer", id: request.id, choice };
    return h(
      "button",
      { class: note ? "explained" : choice.tag, tap },
      h("span", {}, choiceLabel(question, choice), " ", note && h("small", {}, note)),
    );
  });
  const hasKeys = state.refusal?.live === request.id;
  const said = hasKeys ? refusalText(question, choices) : [questionText(question)];
  const text = h("p", { role: "alert" }, ...said);
  const attributes = { id: "notice", class: hasKeys && "brief", key: request.id };
  return h("div.question", attributes, text, h("div.answers", {}, ...buttons));
}

/**
 * Above the keys.
 * @param {Question} question
 * @param {Choice[]} choices
 */
function refusalText(question, [first]) {
  const next =
    first?.tag === "save"
      ? gettext("Tap the rest of the hand, or:")
      : gettext("Tap the right card.");
  return [h("strong", {}, deckText(question)), " ", next];
}

/** @param {Question} question */
function deckText(question) {
  const { problem, before } = question;
  const cards = markedIn(question)?.hand.cards ?? [];
  return problem.tag === "impossible" ? clashText(before, problem.clash, cards) : "";
}

/** @param {Question} question */
function questionText(question) {
  const { request, problem, before } = question;
  switch (problem.tag) {
    case "impossible":
      return `${deckText(question)} ${unsavedText(before, request.hands)}`;
    case "outcome":
      return (
        pastNote(before) +
        undoNote(before, request) +
        differenceText(before, problem.outcomes[problem.outcomes.length - 1].sheet)
      );
    case "rival":
      return rivalText(problem.rival);
    case "abandoned":
      return `${gettext("This game is abandoned. Resume it first.")} ${unsavedText(before, request.hands)}`;
    case "cannot-leave":
      return gettext("That player is out of this game already.");
    case "refused":
      if (problem.seat) {
        const name = nameAt(before, problem.seat);
        return gettext("This game is not saved: %(name)s is no longer in the club.", { name });
      }
      return `${problem.detail} ${unsavedText(before, request.hands)}`;
    default:
      return "hand" in problem ? doubtText(before, problem) : "";
  }
}

/** @param {Sheet} rival */
function rivalText(rival) {
  const names = namesAt(rival, rival.rounds[0].seats);
  const question = gettext(
    "Another phone has also dealt a game, for %(names)s. Is yours the same game?",
    { names },
  );
  const [hand] = handsOn(rival);
  return hand ? `${question} (${nameAt(rival, hand.seat)}: ${cardsText(hand.cards)} …)` : question;
}

/** @param {Sheet} sheet */
function pastNote({ isPast }) {
  return isPast ? `${gettext("This changes the result of a past night.")} ` : "";
}

/**
 * @param {Sheet} sheet
 * @param {Question["request"]} request
 */
function undoNote(sheet, { undoes, hands }) {
  const hand = undoes && hands.find(({ was }) => was);
  if (!hand) return "";
  const values = { name: nameAt(sheet, hand.seat), cards: cardsText(hand.was ?? []) };
  return `${gettext("Take back %(name)s’s %(cards)s?", values)} `;
}

/**
 * @param {Sheet} sheet
 * @param {Question["problem"] & { hand: Hand }} problem
 */
function doubtText(sheet, problem) {
  const { hand } = problem;
  const held = handAt(sheet, hand);
  const values = {
    name: nameAt(sheet, hand.seat),
    round: hand.round,
    cards: cardsText(hand.cards ?? []),
    held: cardsText(held ?? []),
  };
  const unsaved = unsavedText(sheet, [hand]);
  switch (problem.tag) {
    case "replace":
      return gettext(
        "%(name)s already has %(held)s in round %(round)s. Where do %(cards)s go?",
        values,
      );
    case "eaten":
      if (leftIn(sheet, hand.seat)) return `${gettext("%(name)s went home", values)}. ${unsaved}`;
      return `${gettext("%(name)s was eaten before round %(round)s.", values)} ${unsaved}`;
    case "unplayed":
      return `${gettext("Round %(round)s is not finished yet.", { round: sheet.rounds.length })} ${unsaved}`;
    case "new-player":
      return `${gettext("That seat has changed hands, and is now %(name)s’s.", values)} ${unsaved}`;
    case "stale": {
      if (!held)
        return `${gettext("%(name)s’s hand in round %(round)s was taken back in the meantime.", values)} ${unsaved}`;
      const theirs = gettext("Someone else entered %(cards)s for %(name)s in round %(round)s.", {
        ...values,
        cards: values.held,
      });
      return `${theirs} ${gettext("Which is right?")}`;
    }
    default:
      return `${unsaved} ${gettext("Whose cards are these?")}`;
  }
}

/**
 * @param {Sheet} sheet
 * @param {Hand[]} hands
 */
function unsavedText(sheet, hands) {
  const sentences = hands.map(({ round, seat, cards }) => {
    const values = { round, name: nameAt(sheet, seat), cards: cardsText(cards ?? []) };
    return cards ? gettext("Not saved: %(cards)s, for %(name)s in round %(round)s.", values) : "";
  });
  return sentences.join(" ");
}

/**
 * By name, how the eliminations and the winner would change.
 * @param {Sheet} before
 * @param {Sheet} after
 */
function differenceText(before, after) {
  const change = difference(before, after);
  if (!change) return gettext("Others have played on since then.");
  const { round, was, eaten, tied, won, wins } = change;
  const old = nameAt(before, was);
  let text = gettext("Round %(round)s would be open again, with %(old)s back in.", { round, old });
  if (eaten) {
    text = gettext("%(new)s would be eaten in round %(round)s instead of %(old)s.", {
      round,
      old,
      new: nameAt(after, eaten),
    });
  } else if (tied.length) {
    const values = { round, old, tied: namesAt(after, tied) };
    text = gettext(
      "Round %(round)s, in which %(old)s was eaten, would be a tie between %(tied)s.",
      values,
    );
  }
  if (wins === won) return text;
  if (!won) return `${text} ${gettext("%(name)s would win.", { name: nameAt(after, wins ?? 0) })}`;
  const winner = { old: nameAt(before, won), new: nameAt(after, wins ?? 0) };
  if (wins) return `${text} ${gettext("%(new)s would win instead of %(old)s.", winner)}`;
  return `${text} ${gettext("%(old)s would no longer be the winner.", winner)}`;
}

/**
 * @param {Sheet} before
 * @param {Outcome} outcome
 */
function consequence(before, { sheet, resolve, struck }) {
  if (struck.length) {
    return gettext("The hands from round %(round)s on are struck out, to be played again.", {
      round: struck[0].round,
    });
  }
  if (resolve !== "keep") return "";
  const kept = sheet.rounds.flatMap(({ eaten, reason }) =>
    eaten && reason === "as-played" ? eaten : [],
  );
  const text = gettext("The totals are corrected. Still eaten, as it was played: %(names)s.", {
    names: namesAt(sheet, kept),
  });
  if (difference(before, sheet)) return `${text} ${differenceText(before, sheet)}`;
  const winner = winnerOf(sheet);
  return winner
    ? `${text} ${gettext("%(name)s still wins.", { name: nameAt(sheet, winner) })}`
    : text;
}

/**
 * What the other phone's hand would change in the game as this phone has played it.
 * @param {State} state
 * @param {Question} question
 */
function costOfKeeping(state, question) {
  if (!otherPhonesHand(question)) return "";
  const [own, other] = [sheetWithOwnHand(state, question), overlay(state).sheet];
  return difference(own, other) ? differenceText(own, other) : "";
}

/** @param {Question} question */
function otherPhonesHand({ problem, before }) {
  return problem.tag === "stale" ? handAt(before, problem.hand) : null;
}

/**
 * @param {Question} question
 * @param {Choice} choice
 */
function choiceLabel(question, choice) {
  const { request, problem, before } = question;
  const held = otherPhonesHand(question);
  const turn =
    "turn" in choice
      ? { round: choice.turn.round, name: nameAt(before, choice.turn.seat) }
      : undefined;
  switch (choice.tag) {
    case "mend":
    case "fix":
      // A player's own older hand may hold the card.
      return choice.tag === "mend" && request.hands.some(({ seat }) => seat === choice.turn.seat)
        ? gettext("Fix round %(round)s", turn)
        : gettext("Fix %(name)s’s hand", turn);
    case "enter":
      return gettext("Enter %(name)s’s cards", turn);
    case "save":
      return gettext("Save %(cards)s", { cards: cardsText(choice.cards) });
    case "other-deal":
      return gettext("Change the deal");
    case "move":
      return gettext("%(name)s’s hand in round %(round)s", turn);
    case "rules":
      return rulesLabel(before.rules, choice.rules);
    case "agree":
      if (choice.resolve === "keep") return gettext("Keep as played");
      return choice.resolve ? gettext("Replay") : gettext("Make the change");
    case "insist":
      if (!("hand" in problem && problem.hand.cards)) return gettext("Take the hand back");
      if (problem.tag === "replace") return gettext("Replace the hand");
      if (problem.tag === "stale")
        return gettext("Save %(cards)s", { cards: cardsText(problem.hand.cards) });
      return gettext("Save for %(name)s", { name: nameAt(before, problem.hand.seat) });
    case "another-hand":
      return problem.tag === "outcome"
        ? gettext("Fix another hand too")
        : gettext("Fix another hand");
    case "as-new":
      return gettext("Send it as a new game");
    case "give-seat":
      return gettext("%(old)s is %(new)s", {
        old: nameAt(before, choice.seat),
        new: isolated(choice.player.name),
      });
    case "night":
      return dateSaid(choice.date);
    case "aside":
      return gettext("Keep it on this phone");
    case "retry":
      return gettext("Try again");
    case "resume":
      return gettext("Resume the game");
    case "same-game":
      return gettext("The same game");
    case "other-game":
      return gettext("Another game");
    default:
      if (held) return gettext("Keep %(cards)s", { cards: cardsText(held) });
      return problem.tag === "outcome" || (problem.tag === "impossible" && request.hands[0]?.was)
        ? gettext("Cancel")
        : gettext("Discard");
  }
}

/**
 * @param {Rules} now
 * @param {Rules} fix
 */
function rulesLabel(now, fix) {
  const deal = dealName(fix.deal);
  if (fix.deal === now.deal) return gettext("Turn jokers on");
  if (fix.jokers === now.jokers) return gettext("Change the deal: %(deal)s", { deal });
  return gettext("Turn jokers on and change the deal: %(deal)s", { deal });
}
