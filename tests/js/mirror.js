// Plays the moves that test_same_rules.py sends through the phone's rules, and prints what they give.
import { readFileSync } from "node:fs";
import { attempt } from "../../static/js/live/outbox/attempt.js";
import { nextDealer } from "../../static/js/rules/dealing.js";
import { cardsOut } from "../../static/js/rules/deck.js";
import { distinctFaces } from "../../static/js/rules/faces.js";
import { readCards } from "../../static/js/rules/notation.js";
import { handAt, isOver, placeOf, totalOf } from "../../static/js/rules/sheet.js";
import { instruction } from "../../static/js/live/view/phrases.js";

function requestFor(sheet, move) {
  if (move.kind === "tie") return { ...move, was: sheet.rounds[move.round - 1].eaten, hands: [] };
  const addressed = (hand) => ({
    ...hand,
    player: sheet.players[hand.seat - 1].id,
    was: handAt(sheet, hand),
    seen: 0,
  });
  return { ...move, hands: (move.hands ?? []).map(addressed) };
}

function refusal({ tag, clash, fixes }) {
  if (tag !== "impossible") return { refused: "not_playing" };
  const { card, round, seat } = clash.laid;
  return {
    refused: tag,
    card,
    turn: [round, seat],
    holders: clash.holders.map((each) => [each.round, each.seat]),
    fixes,
  };
}

function summary(sheet) {
  const seats = sheet.players.map((_, index) => index + 1);
  return {
    rules: sheet.rules,
    rounds: sheet.rounds,
    standing: seats.map((seat) => [totalOf(sheet, seat), placeOf(sheet, seat)]),
    next_dealer: nextDealer(sheet),
    instruction: isOver(sheet) ? "" : instruction(sheet).replace(/[\u2068\u2069]/g, ""),
  };
}

function play({ sheet, moves }) {
  return moves.map((move) => {
    const request = requestFor(sheet, move);
    let result = attempt(sheet, request);
    const outcomes = result.problem?.outcomes ?? [];
    const chosen = outcomes.find(({ resolve }) => (resolve ?? "replay") === move.resolve);
    if (chosen) result = attempt(sheet, { ...request, agreed: chosen.terms });
    if (result.tag === "blocked") return refusal(result.problem);

    const [hand, ...more] = request.hands;
    const out = hand && !more.length ? Object.keys(cardsOut(sheet, hand)) : [];
    const dimmed = (hand?.cards ?? []).filter((card) => out.includes(card.split("=")[0]));
    sheet = result.sheet ?? sheet;
    return {
      ...summary(sheet),
      choices: outcomes.map(({ resolve }) => resolve ?? "replay"),
      dimmed,
    };
  });
}

const { games = [], texts = [], tables = [] } = JSON.parse(readFileSync(0, "utf8"));
console.log(
  JSON.stringify({
    games: games.map(play),
    texts: texts.map(readCards),
    tables: tables.map(distinctFaces),
  }),
);
