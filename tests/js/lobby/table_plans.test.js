// Splitting a crowd into tables, round after round.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CROWD, planTables, tableSizes } from "../../../static/js/lobby/table_plans.js";
import { chanceFrom } from "../simulation/chance.js";

const WAYS = ["mixed", "leaders"];
const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);
const COUNTS = range(CROWD.most - CROWD.least + 1, CROWD.least);
const UNEVEN = COUNTS.filter((count) => count % 4);
const crowd = (count) => range(count).map((number) => `p${number}`);
const sorted = (list) => [...list].sort();
const spread = (numbers) => Math.max(...numbers) - Math.min(...numbers);
const oddSittings = (tables, id) =>
  tables.filter((table) => table.length !== 4 && table.includes(id)).length;
/** p0 leads, and no two are level. */
const ladder = (count) => Object.fromEntries(crowd(count).map((id, rank) => [id, count - rank]));
const plan = (people, more) =>
  planTables({ people, earlier: [], wins: {}, way: "mixed", luck: 0.5, ...more });

/** The tables of a night with these numbers of people. Without `wins`, each has a winner by lot. */
function night(counts, seed, way = "mixed", wins = undefined) {
  const chance = chanceFrom(seed);
  const [earlier, won] = [[], {}];
  for (const count of counts) {
    const tables = plan(crowd(count), { earlier, wins: wins ?? won, way, luck: chance.fraction() });
    for (const winner of tables.map(chance.oneOf)) won[winner] = (won[winner] ?? 0) + 1;
    earlier.push(...tables);
  }
  return earlier;
}

function pairsOf(tables) {
  return tables.flatMap((table) =>
    table.flatMap((one) => table.filter((other) => one < other).map((other) => `${one} ${other}`)),
  );
}

test("threes come before fives", () => {
  assert.deepEqual([8, 9, 10, 11].map(tableSizes), [
    [4, 4],
    [5, 4],
    [4, 3, 3],
    [4, 4, 3],
  ]);
});

test("everyone sits once, at tables as near to four as can be", () => {
  for (const count of COUNTS) {
    const people = crowd(count);
    const earlier = [["gone", ...people.slice(0, 4)], people.slice(4, 8), ["gone", "p0"]];
    for (const way of WAYS) {
      for (const luck of [0, 0.3, 1 - 2 ** -53]) {
        const tables = plan(people, { earlier, wins: { gone: 2, p1: 1 }, way, luck });
        assert.deepEqual(sorted(tables.flat()), sorted(people));
        assert.deepEqual(sorted(tables.map((table) => table.length)), sorted(tableSizes(count)));
        const off = tables.reduce((sum, table) => sum + Math.abs(table.length - 4), 0);
        assert.equal(off, Math.min(count % 4, 4 - (count % 4)));
      }
    }
  }
});

test("the same luck gives the same tables, and nothing that was given is changed", () => {
  const people = Object.freeze(crowd(13));
  const earlier = Object.freeze(night([13, 13], 1).map(Object.freeze));
  for (const way of WAYS) {
    const given = { earlier, wins: Object.freeze({ p3: 1 }), way };
    assert.deepEqual(plan(people, given), plan(people, given));
    assert.notDeepEqual(plan(people, given), plan(people, { ...given, luck: 0.25 }));
  }
});

test("the first table of five is drawn fairly", () => {
  for (const way of WAYS) {
    const tables = range(900).flatMap((seed) => night([9], seed, way));
    for (const id of crowd(9)) assert.ok(Math.abs(oddSittings(tables, id) - 500) < 60, id);
  }
});

test("nine people, mixed, five rounds: each sits at the table of five 2 or 3 times", () => {
  for (const seed of range(30)) {
    const tables = night(Array(5).fill(9), seed);
    const sittings = crowd(9).map((id) => oddSittings(tables, id));
    assert.deepEqual(sorted(sittings), [2, 2, 3, 3, 3, 3, 3, 3, 3]);
  }
});

test("mixed, nobody is ever two turns ahead at the odd-sized tables", () => {
  for (const count of UNEVEN) {
    const tables = night(Array(8).fill(count), count);
    for (const rounds of range(8, 1)) {
      const soFar = tables.slice(0, rounds * tableSizes(count).length);
      assert.ok(spread(crowd(count).map((id) => oddSittings(soFar, id))) <= 1, `${count} people`);
    }
  }
});

test("turns hold while others come and go", () => {
  for (const seed of range(20)) {
    const chance = chanceFrom(seed);
    const counts = range(10).map(() => chance.between(9, 15));
    const tables = night(counts, seed);
    assert.ok(spread(crowd(9).map((id) => oddSittings(tables, id))) <= 1, `seed ${seed}`);
  }
});

test("a latecomer takes a share of the odd seats, and has none to catch up", () => {
  for (const [before, after, share] of [
    [9, 10, 6 / 10],
    [10, 11, 3 / 11],
    [8, 9, 5 / 9],
    [12, 13, 5 / 13],
  ]) {
    for (const seed of range(10)) {
      const tables = night([...Array(9).fill(before), ...Array(5).fill(after)], seed);
      assert.ok(Math.abs(oddSittings(tables, `p${before}`) - 5 * share) < 1, `${after} people`);
    }
  }
});

test("nobody meets twice in three mixed rounds", () => {
  for (const count of [16, 20, 32]) {
    for (const seed of range(10)) {
      const pairs = pairsOf(night([count, count, count], seed));
      assert.equal(new Set(pairs).size, pairs.length, `${count} people, seed ${seed}`);
    }
  }
});

test("with odd-sized tables too, a second round is among strangers", () => {
  // Up to 21, there can be too few tables to part everyone.
  for (const count of UNEVEN.filter((each) => each > 21)) {
    const pairs = pairsOf(night([count, count], count));
    assert.equal(new Set(pairs).size, pairs.length, `${count} people`);
  }
});

test("the leaders sit together", () => {
  const wins = { p7: 3, p2: 2, p5: 1, p0: 1 };
  assert.deepEqual(sorted(plan(crowd(12), { wins, way: "leaders" })[0]), sorted(Object.keys(wins)));
  for (const count of COUNTS) {
    const tables = plan(crowd(count), { wins: ladder(count), way: "leaders" });
    assert.deepEqual(tables.flat(), crowd(count));
  }
});

test("with leaders, no rank always has an odd seat, and nobody moves more than one rank", () => {
  for (const count of UNEVEN) {
    const tables = night(Array(8).fill(count), count, "leaders", ladder(count));
    const sittings = crowd(count).map((id) => oddSittings(tables, id));
    assert.ok(spread(sittings) <= 3 && !sittings.includes(8), `${count} people: ${sittings}`);
    for (const [seat, id] of tables.flat().entries()) {
      assert.ok(Math.abs(Number(id.slice(1)) - (seat % count)) <= 1, `${count} people`);
    }
  }
});

test("with leaders, people take turns at the odd seats as the wins come in", () => {
  for (const count of UNEVEN) {
    const tables = night(Array(8).fill(count), count, "leaders");
    assert.ok(spread(crowd(count).map((id) => oddSittings(tables, id))) <= 2, `${count} people`);
  }
});
