// Questions are the one thing that people read, and they answer by the real cards.
import { mendFromList, mendTray } from "./mending.js";
import { heldIn } from "./oracle.js";

export function questionOn(person) {
  return person.page.inside.modeOf(person.phone.state).question;
}

/** Gives their choice, if they made one. */
export function* answer(person) {
  const { game, oracle, thumb, phone } = person;
  const question = questionOn(person);
  const { request, problem } = question;
  // The other phones may be about to send what the round lacks.
  if (problem.tag === "unplayed" && !person.hasWaitedEnough()) return;
  const buttons = [...person.page.document.querySelectorAll("#notice button")];
  const choices = buttons.map((button) => thumb.meaningOf(button).choice ?? {});
  const choice = truthfulChoice(oracle, game, question, choices);
  oracle.count(`questions: ${problem.tag}`);
  person.tell(`reads "${thumb.find("[role=alert]").textContent}"`);
  for (const { cards } of request.hands) oracle.release(phone.number, cards);
  if (choice?.tag === "agree") {
    const { struck } = problem.outcomes.find(({ terms }) => terms === choice.terms);
    for (const turn of struck) oracle.agreeToStrike({ game, ...turn });
  } else if (["insist", "move"].includes(choice?.tag) && problem.hand.cards) {
    oracle.put(phone.number, { game, ...(choice.turn ?? problem.hand) }, problem.hand.cards);
  }
  person.habit.expected = null;
  if (!(yield* thumb.tap(buttons[choices.indexOf(choice)]))) return;
  if (choice.tag === "another-hand") yield* mendFromList(person);
  if (choice.tag === "mend" || choice.tag === "enter")
    yield* mendTray(person, { game, ...choice.turn });
  return choice;
}

export function truthfulChoice(oracle, game, { request, problem, before }, choices) {
  const offered = (tag, fits = () => true) =>
    choices.find((choice) => choice.tag === tag && fits(choice));
  const isTrue = (turn, cards) => oracle.isTrue({ ...turn, game }, cards);
  const isWrongOnSheet = (turn) => !isTrue(turn, heldIn(before, turn));
  const isWanted = (hand) => (hand.cards ? isTrue(hand, hand.cards) : isWrongOnSheet(hand));

  if (problem.tag === "rival")
    return offered(oracle.numberOf(problem.rival.id) === game ? "same-game" : "other-game");
  let choice;
  if (problem.hand) {
    const { hand } = problem;
    const belongsThere = ({ turn }) => isTrue(turn, hand.cards) && !isTrue(hand, hand.cards);
    choice =
      isWanted(hand) && isWrongOnSheet(hand) ? offered("insist") : offered("move", belongsThere);
    if (isWanted(hand)) choice ??= offered("enter");
  } else if (request.hands.every(isWanted)) {
    choice =
      offered("agree", ({ resolve }) => resolve !== "keep") ??
      offered("mend", ({ turn }) => isWrongOnSheet(turn));
    if (problem.tag === "impossible") choice ??= offered("another-hand");
  } else choice = offered("fix");
  return choice ?? offered("discard");
}
