// What one request would do to a sheet. Wherever the sheet is not as its person saw it, that is a problem.
import { mergedHand, sameCards } from "../../rules/cards.js";
import { difference, review } from "../../rules/corrections.js";
import { findClash, rulesThatFit } from "../../rules/deck.js";
import {
  copyOf,
  fingerprint,
  handAt,
  handsOn,
  isOver,
  lastOf,
  leftIn,
  sameTurn,
  staying,
  turnKey,
} from "../../rules/sheet.js";
import { closeRound, reopenRound, verdict } from "../../rules/verdict.js";

/**
 * @import { Change, Review } from "../../rules/corrections.js"
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { AmendMove, Hand, HandsMove, LeftMove, Outcome, Problem, Request, RestoreMove, TieMove } from "./request.js"
 *
 * @typedef {(
 *   | { tag: "done" }
 *   | { tag: "blocked", problem: Problem }
 *   | { tag: "applies", sheet: Sheet, move: object }
 * )} Attempt
 *   `done`: the sheet says so already. `move` is for the server.
 */

/**
 * @param {Sheet} sheet
 * @param {Request} request
 * @returns {Attempt}
 */
export function attempt(sheet, request) {
  if (request.doubt) return blockedBy(request.doubt);
  if (request.kind === "deal") return { tag: "applies", sheet, move: {} };
  if (request.kind === "undeal")
    return { tag: "applies", sheet, move: { kind: "undeal", key: request.key } };
  if (request.kind === "amend") return attemptAmend(sheet, request);
  /** @type {Attempt} */
  let found;
  if (request.kind === "tie") found = attemptTie(sheet, request);
  else if (request.kind === "left") found = attemptLeft(sheet, request);
  else if (request.kind === "restore") found = attemptRestore(sheet, request);
  else found = attemptHands(sheet, request);
  return sheet.abandoned && found.tag !== "done" ? blockedBy({ tag: "abandoned" }) : found;
}

/**
 * @param {Problem} problem
 * @returns {Attempt}
 */
function blockedBy(problem) {
  return { tag: "blocked", problem };
}

/**
 * @param {Sheet} before
 * @param {Request & HandsMove} request
 * @returns {Attempt}
 */
function attemptHands(before, request) {
  /** @type {Change[]} */
  const changes = [];
  for (const hand of request.hands) {
    const held = handAt(before, hand);
    // The same cards from two phones are one hand, with the suits that either gave.
    const merged = held && hand.cards && !hand.was ? mergedHand(held, hand.cards) : null;
    const cards = merged ?? hand.cards;
    if (sameCards(cards, held)) continue;
    if (before.players[hand.seat - 1]?.id !== hand.player)
      return blockedBy({ tag: "new-player", hand });
    const { seats } = before.rounds[Math.min(hand.round, before.rounds.length) - 1];
    const hadLeft = !held && (leftIn(before, hand.seat) ?? hand.round) < hand.round;
    if (hadLeft || !seats.includes(hand.seat)) return blockedBy({ tag: "eaten", hand });
    if (!merged && hasChanged(before, hand)) return blockedBy({ tag: "stale", hand });
    if (hand.round > before.rounds.length) return blockedBy({ tag: "unplayed", hand });
    changes.push({ round: hand.round, seat: hand.seat, cards });
  }
  if (!changes.length) return attemptAmend(before, request);

  const sheet = { ...before, rules: { ...before.rules, ...request.rules } };
  return ruled(before, sheet, changes, request, {
    kind: "hands",
    hands: changes,
    rules: request.rules,
  });
}

/**
 * @param {Sheet} before
 * @param {Request & LeftMove} request
 * @returns {Attempt}
 */
function attemptLeft(before, request) {
  const { seat, gone } = request;
  const since = leftIn(before, seat);
  if (!!since === gone) return { tag: "done" };
  const mayLeave = !isOver(before) && staying(lastOf(before.rounds)).includes(seat);
  if (before.players[seat - 1]?.id !== request.player || (gone && !mayLeave))
    return blockedBy({ tag: "cannot-leave" });
  const round = before.rounds.length;
  const left = (before.left ?? [])
    .filter((turn) => turn.seat !== seat)
    .concat(gone ? { round, seat } : []);
  const move = { kind: "left", left: left.map((turn) => turn.seat) };
  return ruled(before, { ...before, left }, [], request, move, Math.min(since ?? round, round));
}

/**
 * Rules the rounds that a request touches, and asks where that would change a result.
 * @param {Sheet} before
 * @param {Sheet} sheet `before`, with any new rules or leavers
 * @param {Change[]} changes
 * @param {Request} request
 * @param {object} move
 * @param {number} [first] the first round that it touches, if it has no hands
 * @returns {Attempt}
 */
function ruled(before, sheet, changes, request, move, first) {
  const plain = review(sheet, changes, null, first);
  const ruledAnew = plain ?? /** @type {Review} */ (review(sheet, changes, "replay", first));
  const clash = findClash(ruledAnew.sheet, changes);
  if (clash)
    return blockedBy({ tag: "impossible", clash, fixes: rulesThatFit([ruledAnew.sheet, sheet]) });

  const kept = plain ? null : review(sheet, changes, "keep", first);
  const reviews = kept && !findClash(kept.sheet) ? [kept, ruledAnew] : [ruledAnew];
  const outcomes = reviews.map((each) => outcomeOf(before, each));
  const chosen =
    plain && isHarmless(before, plain, request) ? plain : agreedAmong(outcomes, request);
  if (!chosen) return blockedBy({ tag: "outcome", outcomes });
  return { tag: "applies", sheet: chosen.sheet, move: { ...move, resolve: chosen.resolve } };
}

/**
 * Whether another phone has changed the turn since the person saw it.
 * @param {Sheet} sheet
 * @param {Hand} hand
 */
function hasChanged(sheet, hand) {
  const held = handAt(sheet, hand);
  const looksTheSame = held && hand.was ? mergedHand(held, hand.was) : held === hand.was;
  return !looksTheSame || sheet.changed[turnKey(hand)] > hand.seen;
}

/**
 * @param {Sheet} before
 * @param {Request & RestoreMove} request
 * @returns {Attempt}
 */
function attemptRestore(before, request) {
  const found = fingerprint(before);
  if (found === fingerprint(request)) return { tag: "done" };
  const { rules, rounds, left } = request;
  const sheet = { ...before, rules, rounds, left };
  const struck = handsOn(before).filter(
    (hand) =>
      !sameCards(hand.cards, handAt(sheet, hand)) &&
      !request.hands.some((own) => sameTurn(own, hand)),
  );
  const outcome = outcomeOf(before, { sheet, resolve: null, struck });
  // If others have played on, the person agrees to giving up that very sheet.
  if (found !== request.from) outcome.terms += found;
  const isPlain = found === request.from && isHarmless(before, outcome, request);
  if (!isPlain && !agreedAmong([outcome], request))
    return blockedBy({ tag: "outcome", outcomes: [outcome] });
  return { tag: "applies", sheet: copyOf(sheet), move: { kind: "restore", rules, rounds, left } };
}

/**
 * Whether a change may go ahead unasked: no ruling falls, but one that is being undone.
 * @param {Sheet} before
 * @param {Review} result
 * @param {Request} request
 */
function isHarmless(before, result, request) {
  const change = difference(before, result.sheet);
  return (
    !change || (change.round === request.reopens && !change.eaten && !before.next && !before.isPast)
  );
}

/**
 * @param {Sheet} before
 * @param {Review} result
 * @returns {Outcome}
 */
function outcomeOf(before, result) {
  const terms = [result.resolve, difference(before, result.sheet), result.struck.map(turnKey)];
  return { ...result, terms: JSON.stringify(terms) };
}

/**
 * @param {Outcome[]} outcomes
 * @param {Request} request
 */
function agreedAmong(outcomes, request) {
  return outcomes.find(({ terms }) => terms === request.agreed);
}

/**
 * @param {Sheet} before
 * @param {TieMove} request
 * @returns {Attempt}
 */
function attemptTie(before, { round, eaten, was }) {
  const played = before.rounds[round - 1];
  if (played?.eaten === eaten) return { tag: "done" };
  const isATie = played && (played.tied.length > 0 || played.reason === "table");
  const isOpen =
    isATie && played.eaten === was && !handsOn(before).some((hand) => hand.round > round);
  if (!isOpen || !verdict(before, round).seats.includes(eaten))
    return blockedBy({ tag: "tie-gone" });
  const sheet = copyOf(before);
  reopenRound(sheet, round);
  closeRound(sheet, eaten, "table");
  return { tag: "applies", sheet, move: { kind: "tie", round, eaten } };
}

/**
 * @param {Sheet} before
 * @param {Omit<AmendMove, "kind">} request
 * @returns {Attempt}
 */
function attemptAmend(before, { rules, abandoned = before.abandoned }) {
  const sheet = { ...before, rules: { ...before.rules, ...rules }, abandoned };
  if (fingerprint(sheet) === fingerprint(before) && abandoned === before.abandoned)
    return { tag: "done" };
  const clash = findClash(sheet);
  if (clash) return blockedBy({ tag: "impossible", clash, fixes: [] });
  return { tag: "applies", sheet, move: { kind: "amend", rules, abandoned } };
}
