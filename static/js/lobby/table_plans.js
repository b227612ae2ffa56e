// Splitting a crowd into tables.
import { USUAL_PLAYERS } from "../rules/dealing.js";

/**
 * @typedef {number[][]} Tables Each person is a place in the list of people.
 * @typedef {<T>(list: T[]) => T[]} Shuffle
 */

export const CROWD = { least: 8, most: 32 };

// An attempt at mixing costs the square of the crowd, so a large one gets fewer. It needs fewer.
const MIXING_EFFORT = 8000;
// Turns are sums of fractions.
const ROUNDING = 1e-9;
// So many turns ahead of the next in the race, someone changes tables with them.
const TOO_FAR_AHEAD = 1.5;

/**
 * As near to four as can be. Two threes come before two fives, which need another deal.
 * @param {number} count
 */
export function tableSizes(count) {
  const tables = Math.round(count / USUAL_PLAYERS);
  const size = Math.floor(count / tables);
  return Array.from({ length: tables }, (_, index) => size + Number(index < count % tables));
}

/**
 * Everyone's table. The odd-sized ones change the chance of a win, so people take turns at them.
 * @param {object} night
 * @param {string[]} night.people
 * @param {string[][]} night.earlier Tonight's tables so far, the oldest first.
 * @param {Record<string, number>} night.wins
 * @param {"mixed" | "leaders"} night.way
 * @param {number} night.luck In [0, 1). All lots follow from it.
 * @returns {string[][]}
 */
export function planTables({ people, earlier, wins, way, luck }) {
  const shuffled = shuffleBy(luck);
  const turns = oddTurns(people, earlier);
  const won = people.map((id) => wins[id] ?? 0);
  const tables =
    way === "leaders"
      ? leadersTogether(won, turns, shuffled)
      : mixed(meetings(people, earlier), turns, shuffled);
  return tables.map((table) => table.map((person) => people[person]));
}

/** @param {number} size */
function isOdd(size) {
  return size !== USUAL_PLAYERS;
}

/**
 * How often each has sat at an odd-sized table, less their share in the rounds that they played.
 * A plain count would keep a latecomer there until they had caught up.
 * @param {string[]} people
 * @param {string[][]} earlier
 */
function oddTurns(people, earlier) {
  const turns = new Map(people.map((id) => [id, 0]));
  for (const round of roundsOf(earlier)) {
    const seated = round.flat();
    const odd = round.filter((table) => isOdd(table.length)).flat();
    for (const id of seated) {
      turns.set(id, (turns.get(id) ?? 0) + Number(odd.includes(id)) - odd.length / seated.length);
    }
  }
  return people.map((id) => turns.get(id) ?? 0);
}

/**
 * A round ends when one of its people sits down again.
 * @param {string[][]} tables
 */
function roundsOf(tables) {
  /** @type {string[][][]} */
  const rounds = [[]];
  const seated = new Set();
  for (const table of tables) {
    if (table.some((id) => seated.has(id))) {
      rounds.push([]);
      seated.clear();
    }
    rounds[rounds.length - 1].push(table);
    for (const id of table) seated.add(id);
  }
  return rounds;
}

/**
 * How often each two have sat together.
 * @param {string[]} people
 * @param {string[][]} earlier
 */
function meetings(people, earlier) {
  const met = people.map(() => people.map(() => 0));
  for (const table of earlier) {
    const here = table.map((id) => people.indexOf(id)).filter((person) => person >= 0);
    for (const one of here) for (const other of here) if (one !== other) met[one][other] += 1;
  }
  return met;
}

/**
 * Those whose turn it is sit at the odd-sized tables. Within that, few have met before.
 * @param {number[][]} met
 * @param {number[]} turns
 * @param {Shuffle} shuffled
 */
function mixed(met, turns, shuffled) {
  const sizes = tableSizes(turns.length);
  const oddFirst = [...sizes.filter(isOdd), ...sizes.filter((size) => !isOdd(size))];
  /** @type {Tables} */
  let best = [];
  let fewest = Infinity;
  for (let effort = 0; effort < MIXING_EFFORT && fewest; effort += turns.length ** 2) {
    const line = shuffled([...turns.keys()]).sort((one, other) => lead(turns, one, other));
    const tables = split(line, oddFirst);
    while (swapForStrangers(tables, met, turns));
    const repeats = sum(tables, (table) => sum(table, (person) => known(met[person], table)));
    if (repeats < fewest) [best, fewest] = [tables, repeats];
  }
  return best.map(shuffled).sort((one, other) => other.length - one.length);
}

/**
 * Swaps any two who then know fewer at their tables, unless that takes an odd seat out of turn.
 * False if there were none.
 * @param {Tables} tables
 * @param {number[][]} met
 * @param {number[]} turns
 */
function swapForStrangers(tables, met, turns) {
  let swapped = false;
  for (let index = 1; index < tables.length; index += 1) {
    const here = tables[index];
    for (const there of tables.slice(0, index)) {
      const alike = here.length === there.length;
      for (let seat = 0; seat < here.length; seat += 1) {
        for (let across = 0; across < there.length; across += 1) {
          const one = here[seat];
          const other = there[across];
          if (!alike && lead(turns, one, other)) continue;
          const staying = known(met[one], here) + known(met[other], there);
          if (!staying) continue;
          const moving = known(met[one], there) + known(met[other], here) - 2 * met[one][other];
          if (moving >= staying) continue;
          here[seat] = other;
          there[across] = one;
          swapped = true;
        }
      }
    }
  }
  return swapped;
}

/**
 * @param {number[]} met One person's meetings with each of the others.
 * @param {number[]} table
 */
function known(met, table) {
  let count = 0;
  for (let seat = 0; seat < table.length; seat += 1) count += met[table[seat]];
  return count;
}

/**
 * The most wins at the first table. The odd-sized tables go to the ranks whose turn it is.
 * @param {number[]} wins
 * @param {number[]} turns
 * @param {Shuffle} shuffled
 */
function leadersTogether(wins, turns, shuffled) {
  const ranked = shuffled([...wins.keys()]).sort((one, other) => wins[other] - wins[one]);
  const plans = shuffled(ordersOf(tableSizes(wins.length))).map((sizes) => {
    const seats = sizes.flatMap((size) => Array(size).fill(size));
    const odd = [...seats.keys()].filter((rank) => isOdd(seats[rank]));
    const usual = [...seats.keys()].filter((rank) => !isOdd(seats[rank]));
    const line = [...ranked];
    for (const rank of odd) {
      for (const to of usual) {
        const one = line[rank];
        const other = line[to];
        const ahead = lead(turns, one, other);
        // Wherever the table of five is, the fifth of nine would be at it.
        const isStuck = Math.abs(rank - to) === 1 && ahead > TOO_FAR_AHEAD;
        if (!isStuck && (wins[one] !== wins[other] || ahead <= 0)) continue;
        line[rank] = other;
        line[to] = one;
      }
    }
    return { tables: split(line, sizes), had: sum(odd, (rank) => turns[line[rank]]) };
  });
  return plans.reduce((best, plan) => (plan.had < best.had - ROUNDING ? plan : best)).tables;
}

/**
 * Every different order of the sizes. At most two are odd, so there are at most 28.
 * @param {number[]} sizes
 * @returns {number[][]}
 */
function ordersOf(sizes) {
  const kinds = [...new Set(sizes)];
  if (kinds.length < 2) return [sizes];
  return kinds.flatMap((first) => {
    const taken = sizes.indexOf(first);
    return ordersOf(sizes.filter((_, index) => index !== taken)).map((rest) => [first, ...rest]);
  });
}

/**
 * By how many turns at odd-sized tables one is ahead of the other.
 * @param {number[]} turns
 * @param {number} one
 * @param {number} other
 */
function lead(turns, one, other) {
  const ahead = turns[one] - turns[other];
  return Math.abs(ahead) < ROUNDING ? 0 : ahead;
}

/**
 * @param {number[]} line
 * @param {number[]} sizes
 */
function split(line, sizes) {
  const left = [...line];
  return sizes.map((size) => left.splice(0, size));
}

/**
 * @template T
 * @param {T[]} list
 * @param {(each: T) => number} worth
 */
function sum(list, worth) {
  return list.reduce((total, each) => total + worth(each), 0);
}

/**
 * @param {number} luck
 * @returns {Shuffle}
 */
function shuffleBy(luck) {
  const modulus = 2 ** 31 - 1;
  let state = 1 + Math.floor(luck * (modulus - 1));
  return (list) => {
    const left = [...list];
    return list.map(() => {
      // A Lehmer generator. The product stays below 2 ** 53, so every browser agrees on it.
      state = (state * 48271) % modulus;
      return left.splice(state % left.length, 1)[0];
    });
  };
}
