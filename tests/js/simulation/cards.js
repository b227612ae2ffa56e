// The real cards of an evening, and who lays and enters them. It shares no code with the app.
import { chanceFrom } from "./chance.js";

export const RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");

export const rankAlone = (card) => card.replace(/[SHDC]$/, "");

/** The same ranks, and every suit that `given` names. */
export function covers(hand, given) {
  if (!hand || !given) return false;
  const ranks = (cards) => String(cards.map(rankAlone).sort());
  return (
    ranks(hand) === ranks(given) &&
    given.every((card) => card === rankAlone(card) || hand.includes(card))
  );
}

/** The cards of `given` that the hand does not have, and those of the hand that it lacks. */
export function differences(given, hand) {
  const missing = [...hand];
  const isRank = (card) => card === rankAlone(card);
  const suitedFirst = [...given].sort((one, other) => isRank(one) - isRank(other));
  const wrong = suitedFirst.filter((card) => {
    const at = missing.findIndex((real) => card === real || card === rankAlone(real));
    return at < 0 || !missing.splice(at, 1);
  });
  return { wrong, missing };
}

/** `phones` holds each phone's seat, or 0. Each hand has its `entries`: which phone taps which cards. */
export function planEvening(seed) {
  const chance = chanceFrom(seed);
  const size = chance.oneOf([2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, chance.between(5, 8)]);
  const seats = Array.from({ length: size }, (_, index) => index + 1);
  const named = chance.oneOf([0, 0.7, 1, 1]);
  const owners = chance.shuffled(seats).slice(0, chance.between(1, 4));
  const phones = owners.map((seat) => (chance.happens(named) ? seat : 0));
  const rules = {
    deal: size > 4 ? "reshuffle" : chance.oneOf(["classic", "finalists", "fresh", "reshuffle"]),
    jokers: chance.happens(0.2),
    ties: chance.oneOf(["high-card", "ask"]),
  };
  const games = Array.from({ length: 4 }, () => dealGame(seats, rules, chance));
  for (const rounds of games) shareOut(rounds, phones, chance);
  return { size, phones, rules, games };
}

function dealGame(seats, rules, chance) {
  const whole = RANKS.flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));
  if (rules.jokers) whole.push(`JOKER=${chance.between(1, 15)}`, `JOKER=${chance.between(1, 15)}`);
  const totals = {};
  const rounds = [];
  let deck = chance.shuffled(whole);
  while (seats.length > 1) {
    if (rules.deal === "reshuffle") deck = chance.shuffled(whole);
    const hands = Object.fromEntries(seats.map((seat) => [seat, deck.splice(0, 3)]));
    const weights = {};
    for (const seat of seats) {
      const [high, middle, low] = hands[seat].map(points).sort((one, other) => other - one);
      totals[seat] = (totals[seat] ?? 0) + high + middle + low;
      weights[seat] =
        totals[seat] * 1e6 + (rules.ties === "high-card" ? high * 1e4 + middle * 100 + low : 0);
    }
    const eaten = chance.oneOf(
      seats.filter((seat) => weights[seat] === Math.max(...Object.values(weights))),
    );
    rounds.push({ hands, eaten, entries: [] });
    seats = seats.filter((seat) => seat !== eaten);
  }
  return rounds;
}

function points(card) {
  if (card.startsWith("JOKER")) return Number(card.slice("JOKER=".length));
  return { J: 11, Q: 12, K: 13, A: 15 }[rankAlone(card)] ?? Number(rankAlone(card));
}

/** Players enter their own hands, and anyone the rest. A phone may spend a game in a pocket. */
function shareOut(rounds, phones, chance) {
  const pocketed =
    phones.length > 1 && chance.happens(0.1) ? chance.between(0, phones.length - 1) : null;
  const inUse = [...phones.keys()].filter((phone) => phone !== pocketed);
  for (const { hands, entries } of rounds) {
    for (const seat of chance.shuffled(Object.keys(hands).map(Number))) {
      const phone = inUse.find((each) => phones[each] === seat) ?? chance.oneOf(inUse);
      const helper = chance.oneOf(inUse);
      const ranks = hands[seat].map(rankAlone);
      entries.push({ phone, seat, cards: chance.happens(0.3) ? ranks : hands[seat] });
      if (helper !== phone && chance.happens(0.25))
        entries.push({ phone: helper, seat, cards: ranks });
    }
  }
}
