// The real cards of an evening, and who lays and enters them. It shares no code with the app.
//
// A game is its `rules`, its `rounds`, and `owners`: by a phone's number, its holder's seat.

export const RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");
const PACK = RANKS.flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));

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

export function chooseRules(size, chance) {
  return {
    deal: size > 4 ? "reshuffle" : chance.oneOf(["classic", "finalists", "fresh", "reshuffle"]),
    jokers: chance.happens(0.2),
    ties: chance.oneOf(["high-card", "ask"]),
  };
}

/** The rounds. In the round `leavesIn`, someone who `mayLeave` goes home, and so is the one eaten. */
export function dealGame(size, rules, chance, { leavesIn, mayLeave } = {}) {
  const whole = [...PACK];
  if (rules.jokers) whole.push(`JOKER=${chance.between(1, 15)}`, `JOKER=${chance.between(1, 15)}`);
  const rounds = [];
  let seats = Array.from({ length: size }, (_, index) => index + 1);
  let deck = chance.shuffled(whole);
  while (seats.length > 1) {
    if (rules.deal === "reshuffle") deck = chance.shuffled(whole);
    const left = rounds.length + 1 === leavesIn && chance.oneOf(seats.filter(mayLeave));
    const laying = left && seats.length === 2 ? [] : seats.filter((seat) => seat !== left);
    const hands = Object.fromEntries(laying.map((seat) => [seat, deck.splice(0, 3)]));
    const round = { seats, hands, left, entries: [] };
    rounds.push(round);
    round.eaten = left || chance.oneOf(highest(rounds, rules));
    seats = seats.filter((seat) => seat !== round.eaten);
  }
  return rounds;
}

export function winnerOf({ rounds }) {
  const { seats, eaten } = rounds.at(-1);
  return seats.find((seat) => seat !== eaten);
}

/** Another final, in which one hand differs and so does the winner. There may be none. */
export function otherFinal({ rounds, rules }, chance) {
  const final = rounds.at(-1);
  const laid = rounds.flatMap(({ hands }) => Object.values(hands).flat());
  const unseen = PACK.filter((card) => !laid.includes(card));
  for (let tries = 0; tries < 20 && !final.left && unseen.length > 2; tries++) {
    const seat = chance.oneOf(final.seats);
    const other = {
      ...final,
      hands: { ...final.hands, [seat]: chance.shuffled(unseen).slice(-3) },
    };
    const [eaten, ...tied] = highest([...rounds.slice(0, -1), other], rules);
    if (eaten !== final.eaten && !tied.length) return { seat, final: { ...other, eaten } };
  }
  return null;
}

/** The seats among which the last of these rounds has its loser. */
function highest(rounds, rules) {
  const { seats, hands } = rounds.at(-1);
  const weights = seats.map((seat) => {
    const total = rounds.flatMap((round) => round.hands[seat].map(points)).reduce((a, b) => a + b);
    const [high, middle, low] = hands[seat].map(points).sort((one, other) => other - one);
    return total * 1e6 + (rules.ties === "high-card" ? high * 1e4 + middle * 100 + low : 0);
  });
  return seats.filter((_, index) => weights[index] === Math.max(...weights));
}

function points(card) {
  if (card.startsWith("JOKER")) return Number(card.slice("JOKER=".length));
  return { J: 11, Q: 12, K: 13, A: 15 }[rankAlone(card)] ?? Number(rankAlone(card));
}

/** Gives each round its `entries`. Players enter their own hands, and any of `phones` the rest. */
export function shareOut({ rounds, owners }, phones, chance) {
  for (const { hands, left, entries } of rounds) {
    phones = phones.filter((phone) => owners[phone] !== left);
    for (const seat of chance.shuffled(Object.keys(hands).map(Number))) {
      const phone = phones.find((each) => owners[each] === seat) ?? chance.oneOf(phones);
      const helper = chance.oneOf(phones);
      const ranks = hands[seat].map(rankAlone);
      entries.push({ phone, seat, cards: chance.happens(0.3) ? ranks : hands[seat] });
      if (helper !== phone && chance.happens(0.25))
        entries.push({ phone: helper, seat, cards: ranks });
    }
  }
}
