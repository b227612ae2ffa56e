// The answers that a question offers, and what each does to the request that it is about.
import { joinGame } from "../outbox/deals.js";
import { overlay } from "../outbox/overlay.js";
import { enqueue, withdraw } from "../outbox/queue.js";
import { handAt, lastOf, sameTurn, waitingFor } from "../rules/sheet.js";
import { isOpenTurn } from "./aim.js";
import { mendRequest } from "./entering.js";
import { showGame } from "./state.js";

/**
 * @import { Question } from "../outbox/overlay.js"
 * @import { Hand, Outcome } from "../outbox/request.js"
 * @import { Rules, Turn } from "../rules/sheet.js"
 * @import { State } from "./state.js"
 *
 * @typedef {(
 *   | { tag: "discard" | "insist" | "retry" | "resume" | "another-hand" | "same-game" | "other-game" }
 *   | { tag: "move" | "mend", turn: Turn }
 *   | { tag: "rules", rules: Rules }
 *   | { tag: "agree", terms: string, resolve: Outcome["resolve"] }
 * )} Choice
 */

/**
 * @param {State} state
 * @param {Question} question
 * @returns {Choice[]}
 */
export function choicesFor(state, question) {
  if (question.problem.tag === "rival") return [{ tag: "same-game" }, { tag: "other-game" }];
  return [...waysToSave(state, question), { tag: "discard" }];
}

/**
 * @param {State} state
 * @param {Question} question
 * @returns {Choice[]}
 */
function waysToSave(state, { request, problem, before }) {
  const isOwnHands = request.kind === "hands" && !request.undoes;
  /** @type {Choice[]} */
  const choices = [];
  if (problem.tag === "refused") choices.push({ tag: "retry" });
  if (problem.tag === "abandoned") choices.push({ tag: "resume" });
  if (problem.tag === "impossible" && isOwnHands) {
    for (const turn of problem.clash.holders) choices.push({ tag: "mend", turn });
    for (const rules of problem.fixes) choices.push({ tag: "rules", rules });
  }
  if (problem.tag === "outcome") {
    for (const { terms, resolve } of problem.outcomes)
      choices.push({ tag: "agree", terms, resolve });
    if (isOwnHands) choices.push({ tag: "another-hand" });
  }
  if ("hand" in problem) {
    const { hand, tag } = problem;
    const hasItsTurn = tag !== "eaten" && tag !== "unplayed" && hand.seat <= before.players.length;
    if (hasItsTurn) choices.push({ tag: "insist" });
    if (problem.tag === "near-twin") choices.push({ tag: "move", turn: problem.other });
    else if (hand.cards && isOwnHands) {
      for (const turn of otherTurnsFor(state, hand, tag === "replace"))
        choices.push({ tag: "move", turn });
    }
  }
  return choices;
}

/**
 * Where else a hand may belong: its player's next turn, or a seat that the round waits for.
 * @param {State} state
 * @param {Hand} hand
 * @param {boolean} seatIsSure
 */
function otherTurnsFor(state, hand, seatIsSure) {
  const { sheet } = overlay(state);
  const round = sheet.rounds.length;
  const own = sheet.players.map((_, index) => ({ round: index + 1, seat: hand.seat }));
  const others = waitingFor(lastOf(sheet.rounds)).filter(
    (seat) => seat !== hand.seat && !seatIsSure,
  );
  /** @param {Turn} turn */
  const isFree = (turn) => isOpenTurn(state, sheet, turn);
  return [
    ...own.filter(isFree).slice(0, 1),
    ...others.map((seat) => ({ round, seat })).filter(isFree),
  ];
}

/**
 * @param {State} state
 * @param {Question} question
 * @param {Choice} choice
 */
export function answer(state, { request, problem, before }, choice) {
  /** @param {Turn} turn */
  function readdress({ round, seat }) {
    if (!("hand" in problem)) return;
    const was = handAt(before, { round, seat });
    const moved = {
      ...problem.hand,
      round,
      seat,
      was,
      player: before.players[seat - 1].id,
      seen: before.version,
    };
    request.hands = [
      ...request.hands.filter((hand) => !sameTurn(hand, problem.hand) && !sameTurn(hand, moved)),
      moved,
    ];
    // Saying whose the cards are is no leave to replace a hand that the question did not show.
    if (problem.tag !== "stale" && problem.tag !== "replace") moved.was = null;
  }

  delete request.doubt;
  if (
    choice.tag === "discard" &&
    problem.tag === "refused" &&
    (problem.gone || request.kind === "deal")
  ) {
    discardGame(state, request.game);
  } else if (choice.tag === "discard") withdraw(state, [request.id]);
  else if (choice.tag === "insist" && "hand" in problem) readdress(problem.hand);
  else if (choice.tag === "move") readdress(choice.turn);
  else if (choice.tag === "mend") mendRequest(state, request.id, choice.turn);
  else if (choice.tag === "another-hand") state.panel = { tag: "cards", joins: request.id };
  else if (choice.tag === "agree") request.agreed = choice.terms;
  else if (choice.tag === "rules" && request.kind === "hands") request.rules = choice.rules;
  else if (choice.tag === "other-game" && request.kind === "deal" && problem.tag === "rival") {
    request.apart = [...(request.apart ?? []), problem.rival.id];
  } else if (choice.tag === "same-game" && problem.tag === "rival")
    joinGame(state, request, problem.rival, false);
  else if (choice.tag === "resume") {
    const resume = enqueue(state, { kind: "amend", abandoned: false, hands: [] });
    state.outbox.pop();
    state.outbox.splice(state.outbox.indexOf(request), 0, resume);
  }
}

/**
 * @param {State} state
 * @param {string} id
 */
function discardGame(state, id) {
  const requests = state.outbox.filter(({ game }) => game === id);
  const [first] = requests;
  withdraw(
    state,
    requests.map((request) => request.id),
  );
  if (first.kind === "deal") showGame(state, first.after);
}
