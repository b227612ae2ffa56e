import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import {
  leftByFirstRelease,
  sendFirstRelease,
} from "../../../static/js/table/storage/first_release.js";
import { clubMemory, firstReleaseGames, recall } from "../../../static/js/table/storage/memory.js";
import { TestPhone, gameOf } from "./hands_on.js";

const ID = "0123456789abcde";
const KEY = `shark:${ID}`;

beforeEach(() => {
  globalThis.document = { querySelector: () => null };
  globalThis.localStorage = Object.create({
    getItem: (key) => localStorage[key] ?? null,
    setItem: (key, text) => (localStorage[key] = text),
  });
});

function leave(memory) {
  const nothing = { draft: { hand: null, cards: [] }, parked: [], outbox: [], refused: [] };
  localStorage.setItem(KEY, JSON.stringify({ ...nothing, ...memory }));
}

const oldRequest = (hands) => ({ path: "hands", fields: { seen: "1" }, hands });

/** Stands in for the network, which gives these statuses in turn and then fails. Gives what was posted. */
function serverAnswers(...statuses) {
  const posted = [];
  globalThis.fetch = async (address, { body }) => {
    if (!statuses.length) throw new TypeError("Failed to fetch");
    posted.push(`${address} ${decodeURIComponent(body)}`);
    return { status: statuses.shift(), json: async () => ({ version: posted.length + 1 }) };
  };
  return posted;
}

function inheriting(text) {
  const game = gameOf(text, { id: ID });
  const phone = new TestPhone(game);
  phone.hear({ type: "inherited", game, ...leftByFirstRelease(game) });
  return phone;
}

test("a reload keeps unsent games, and the half hand in the tray", () => {
  const before = new TestPhone();
  before.keys("2S 3S 4S | 3H 5H");
  clubMemory("club").write(before.state);
  const after = new TestPhone(gameOf(), { kept: clubMemory("club").news() });
  assert.deepEqual([after.written, after.tray], ["2S 3S 4S | - | - | -", "1-2 3H 5H"]);
  assert.deepEqual(after.calls, before.calls);
});

test("only the first release's games are found", () => {
  leave({});
  for (const key of ["shark:big", `shark:club:${ID}`]) localStorage.setItem(key, "true");
  assert.deepEqual(firstReleaseGames(), [ID]);
});

test("its requests go in order, and a correction knows of the hand before it", async () => {
  leave({ outbox: [oldRequest({ "1-1": "2S 3S 4S" }), oldRequest({ "1-1": "2S 3S 5S" })] });
  const posted = serverAnswers(200, 200);
  assert.equal(await sendFirstRelease(ID, "/game"), true);
  assert.deepEqual(posted, [
    "/game/hands seen=1&hand-1-1=2S+3S+4S&csrf_token=",
    "/game/hands seen=2&hand-1-1=2S+3S+5S&csrf_token=",
  ]);
});

for (const statuses of [[200], [200, 503], [200, 429]]) {
  test(`what has not gone after ${statuses} is kept for later`, async () => {
    leave({ outbox: [oldRequest({ "1-1": "2S 3S 4S" }), oldRequest({ "1-2": "3H 5H 6H" })] });
    serverAnswers(...statuses);
    assert.equal(await sendFirstRelease(ID, "/game"), false);
    assert.deepEqual(recall(KEY).outbox, [oldRequest({ "1-2": "3H 5H 6H" })]);
  });
}

test("a hand that is refused becomes a question", async () => {
  leave({ outbox: [oldRequest({ "1-1": "2S 3S 5S" })] });
  serverAnswers(409);
  await sendFirstRelease(ID, "/game");
  const phone = inheriting("2S 3S 4S");
  assert.deepEqual([phone.question, phone.calls], ["unsent", []]);
  phone.answer("insist");
  assert.equal(phone.question, "stale");
  phone.answer("insist");
  assert.equal(phone.written, "2S 3S 5S | - | - | -");
});

test("cards that had no seat are not given one unasked", () => {
  leave({ draft: { hand: null, cards: ["3H", "5H", "6H"] } });
  const phone = inheriting("2S 3S 4S");
  assert.deepEqual([phone.question, phone.calls], ["unsent", []]);
  phone.answer("insist");
  assert.equal(phone.written, "2S 3S 4S | 3H 5H 6H | - | -");
});

test("half a hand goes back to its seat's tray", () => {
  leave({ parked: [{ hand: "1-3", cards: ["4D", "5D"] }] });
  assert.equal(inheriting("").tray, "1-3 4D 5D");
});

test("a hand that the server has is not asked about", () => {
  leave({ refused: [oldRequest({ "1-1": "2S 3S 4S" })] });
  assert.equal(inheriting("2S 3S 4S").tray, "1-2");
});
