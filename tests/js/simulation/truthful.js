// How someone who knows the real cards answers a question.
import { heldIn } from "./oracle.js";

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
