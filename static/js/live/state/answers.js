// The answers that a question offers, and what each does to the request that it is about.
import { distinct } from "../../lib/names.js";
import { joinGame } from "../outbox/deals.js";
import { overlay } from "../outbox/overlay.js";
import { enqueue, withdraw } from "../outbox/queue.js";
import { dateDeal, giveSeat, putAside, sendAsNew } from "../outbox/refused.js";
import { copyOf, handAt, sameTurn } from "../../rules/sheet.js";
import { openTurns, returnToHand } from "./next_seat.js";
import { mendRequest } from "./entering.js";
import { handsOnOffer, isSecondRefusal, markedIn, openRefusal, saveMended } from "./refusal.js";
import { dropGame } from "./following.js";

/**
 * @import { Question } from "../outbox/overlay.js"
 * @import { Dating, Hand, Outcome, Problem, Refusal } from "../outbox/request.js"
 * @import { Person } from "../../lib/names.js"
 * @import { Card } from "../../rules/cards.js"
 * @import { Rules, Turn } from "../../rules/sheet.js"
 * @import { State } from "./state.js"
 *
 * @typedef {(
 *   | { tag: "discard" | "insist" | "retry" | "resume" | "another-hand" | "same-game" | "other-game" }
 *   | { tag: "other-deal" | "as-new" | "aside" }
 *   | ({ tag: "night" } & Dating)
 *   | { tag: "give-seat", seat: number, player: Person }
 *   | { tag: "move" | "mend" | "fix" | "enter", turn: Turn }
 *   | { tag: "save", cards: Card[] }
 *   | { tag: "rules", rules: Rules }
 *   | { tag: "agree", terms: string, resolve: Outcome["resolve"] }
 * )} Choice `fix` gives the keys to the refused hand, and `mend` opens an older one
 */

const NAMES_OFFERED = 4;

/**
 * @param {State} state
 * @param {Question} question
 * @returns {Choice[]}
 */
export function choicesFor(state, question) {
  const { request, problem } = question;
  if (problem.tag === "rival") return [{ tag: "same-game" }, { tag: "other-game" }];
  if (problem.tag === "refused" && (problem.gone || request.kind === "deal"))
    return waysPastServer(state, question, problem);
  if (problem.tag === "impossible" && request.kind === "hands" && !request.undoes)
    return waysPastDeck(state, question, problem);
  return [...waysToSave(state, question), { tag: "discard" }];
}

/**
 * A player who has vanished was most likely merged into someone who is here.
 * @param {State} state
 * @param {Question} question
 * @param {Refusal} refusal
 * @returns {Choice[]}
 */
function waysPastServer({ club }, { request, before }, { seat, nights }) {
  if (request.kind !== "deal") return [{ tag: "as-new" }, { tag: "discard" }, { tag: "aside" }];
  /** @type {Choice[] | undefined} */
  const dates = nights?.map((night) => ({ tag: "night", ...night }));
  if (dates) return [...dates, { tag: "aside" }];
  if (!seat) return [{ tag: "retry" }, { tag: "aside" }];
  const free = distinct([...club.here, ...club.regulars]).filter(
    ({ id, guest }) => !guest && !before.players.some((player) => player.id === id),
  );
  /** @type {Choice[]} */
  const seats = free.slice(0, NAMES_OFFERED).map((player) => ({ tag: "give-seat", seat, player }));
  return [{ tag: "as-new" }, ...seats, { tag: "aside" }];
}

/**
 * A typo is far likelier than another deal, so that is offered only at a second refusal.
 * @param {State} state
 * @param {Question} question
 * @param {Problem & { tag: "impossible" }} problem
 * @returns {Choice[]}
 */
function waysPastDeck(state, question, { clash, fixes }) {
  const marked = markedIn(question);
  const isJokersOff = clash.why === "no-jokers";
  /** @type {Choice[]} */
  const rules = fixes.map((fix) => ({ tag: "rules", rules: fix }));
  /** @type {Choice[]} */
  const older =
    clash.holders.length > 1
      ? [{ tag: "another-hand" }]
      : clash.holders.map((turn) => ({ tag: "mend", turn }));
  if (!marked) return [...older, ...rules, { tag: "discard" }];

  const mayChangeDeal = rules.length > 0 && isSecondRefusal(state, marked);
  /** @type {Choice[]} */
  const choices = isJokersOff ? rules.slice(0, 1) : older;
  if (state.refusal?.live !== question.request.id) {
    const { round, seat } = marked.hand;
    const others = mayChangeDeal ? rules : choices;
    return [{ tag: "fix", turn: { round, seat } }, ...others, { tag: "discard" }];
  }
  const hands = handsOnOffer(state, marked);
  if (hands.length) return hands.map((cards) => ({ tag: "save", cards }));
  if (mayChangeDeal && !isJokersOff) choices.push({ tag: "other-deal" });
  // Undo empties a new hand, but a correction needs a way back to the cards as they were.
  return marked.hand.was ? [...choices, { tag: "discard" }] : choices;
}

/**
 * @param {State} state
 * @param {Question} question
 * @returns {Choice[]}
 */
function waysToSave(state, question) {
  const { request, problem, before } = question;
  const isOwnHands = request.kind === "hands" && !request.undoes;
  /** @type {Choice[]} */
  const choices = [];
  if (problem.tag === "refused") choices.push({ tag: "retry" });
  if (problem.tag === "abandoned") choices.push({ tag: "resume" });
  if (problem.tag === "outcome") {
    for (const { terms, resolve } of problem.outcomes)
      choices.push({ tag: "agree", terms, resolve });
    if (isOwnHands) choices.push({ tag: "another-hand" });
  }
  if ("hand" in problem) {
    const { hand, tag } = problem;
    const open = openTurns(overlay(state).sheet);
    if (tag === "unplayed") return open.map((turn) => ({ tag: "enter", turn }));
    if (tag !== "eaten" && hand.seat <= before.players.length) choices.push({ tag: "insist" });
    if (hand.cards && isOwnHands && !hasPlayedOn(state, question)) {
      // Another player's cards still lie on the table, and are tapped again sooner than a list is read.
      for (const turn of otherTurnsFor(hand, open, tag === "replace" || tag === "stale"))
        choices.push({ tag: "move", turn });
    }
  }
  return choices;
}

/**
 * Whether this phone has gone on to a later round since it took the hand that is asked about.
 * @param {State} state
 * @param {Question} question
 */
export function hasPlayedOn({ outbox }, { request, problem }) {
  if (!("hand" in problem)) return false;
  return outbox
    .slice(outbox.indexOf(request) + 1)
    .filter(({ game }) => game === request.game)
    .some(({ hands }) => hands.some(({ round }) => round > problem.hand.round));
}

/**
 * The game on show, with this phone's hand in the place of the one that another phone entered.
 * @param {State} state
 * @param {Question} question
 */
export function sheetWithOwnHand(state, question) {
  const request = copyOf(question.request);
  const outbox = state.outbox.map((each) => (each.id === request.id ? request : each));
  answer({ ...state, outbox }, { ...question, request }, { tag: "insist" });
  return overlay({ ...state, outbox }).sheet;
}

/**
 * Where else in the open round a hand may belong, its own player's turn first.
 * @param {Hand} hand
 * @param {Turn[]} open
 * @param {boolean} seatIsSure
 */
function otherTurnsFor(hand, open, seatIsSure) {
  const own = open.filter((turn) => turn.seat === hand.seat && !sameTurn(turn, hand));
  return [...own, ...open.filter(({ seat }) => seat !== hand.seat && !seatIsSure)];
}

/**
 * @param {State} state
 * @param {Question} question
 * @param {Choice} choice
 */
export function answer(state, question, choice) {
  const { request, problem, before } = question;
  const marked = markedIn(question);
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
  if (choice.tag === "as-new") sendAsNew(state, request);
  else if (choice.tag === "night") dateDeal(state, request, choice.at);
  else if (choice.tag === "give-seat") giveSeat(state, request, choice.seat, choice.player);
  else if (choice.tag === "aside" && problem.tag === "refused") putAside(state, request, problem);
  else if (choice.tag === "discard" && problem.tag === "refused" && problem.gone) {
    withdraw(
      state,
      overlay(state).layers.map((layer) => layer.request.id),
    );
    dropGame(state, request.game);
  } else if (choice.tag === "discard") {
    withdraw(state, [request.id]);
    returnToHand(state, overlay(state).sheet, request);
  } else if (choice.tag === "fix") openRefusal(state);
  else if (choice.tag === "other-deal" && state.refusal) state.refusal.live = null;
  else if (choice.tag === "save" && marked)
    saveMended(state, question, marked, choice.cards, choice.cards);
  else if (choice.tag === "enter") {
    state.aim = choice.turn;
    state.result = null;
  } else if (choice.tag === "insist" && "hand" in problem) readdress(problem.hand);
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
    state.outbox = state.outbox.filter((each) => each !== resume);
    state.outbox.splice(state.outbox.indexOf(request), 0, resume);
  }
}
