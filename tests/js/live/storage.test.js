import "../blank_page.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import {
  convertFirstRelease,
  firstReleaseGames,
} from "../../../static/js/live/storage/first_release.js";
import { recall } from "../../../static/js/live/storage/browser_storage.js";
import { clubMemory } from "../../../static/js/live/storage/memory.js";
import { nightOf } from "../../../static/js/night/tonight.js";
import { cachedSnapshot, heldClubs, unsentIn } from "../../../static/js/offline/club_cache.js";
import { openScreen } from "../../../static/js/live/state/state.js";
import { BOB, CY, DEE, G1, NAMES, TestPhone, dealt, gameOf, withHand } from "./test_phone.js";

const ID = "0123456789abcde";
const KEY = `shark:${ID}`;

const fixture = (name) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/phone_2/${name}.json`, import.meta.url)));

beforeEach(() => {
  globalThis.localStorage = Object.create({
    getItem: (key) => localStorage[key] ?? null,
    setItem: (key, text) => (localStorage[key] = text),
    removeItem: (key) => delete localStorage[key],
  });
});

function leave(memory) {
  const nothing = { draft: { hand: null, cards: [] }, parked: [], outbox: [], refused: [] };
  localStorage.setItem(KEY, JSON.stringify({ ...nothing, ...memory }));
}

const oldRequest = (hands, before = {}) => ({
  path: "hands",
  fields: { seen: "1" },
  hands,
  before,
});

/** Converts what was left, with this as the server's answer about the game. */
async function convert(data) {
  globalThis.fetch = async () => ({ status: data.game ? 200 : 404, json: async () => data });
  await convertFirstRelease("club");
}

async function inheriting(text) {
  const game = gameOf(text, { id: ID });
  await convert({ game });
  return new TestPhone(game, { kept: clubMemory("club").news() });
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

test("its requests go into the outbox in order, once", async () => {
  leave({
    outbox: [
      oldRequest({ "1-1": "2S 3S 4S" }),
      oldRequest({ "1-1": "2S 3S 5S" }, { "1-1": "2S 3S 4S" }),
      oldRequest({ "1-2": "3H 5H 6H" }),
      oldRequest({ "1-2": "" }, { "1-2": "3H 5H 6H" }),
      { path: "rules", fields: { jokers: "on" }, hands: {}, before: {} },
      oldRequest({ "1-3": "7d 8d joker=5" }),
    ],
  });
  await inheriting("");
  assert.equal(recall(KEY), null);
  const phone = await inheriting("");
  assert.equal(phone.written, "2S 3S 5S | - | 7D 8D JOKER=5 | -");
  assert.deepEqual(phone.calls[0].body.move.hands, [
    { round: 1, seat: 1, cards: ["2S", "3S", "4S"] },
  ]);
  assert.equal(phone.state.outbox.length, 6);
});

test("its answer to a tie is sent", async () => {
  leave({ outbox: [{ path: "tiebreak", fields: { choice: "1-2-3" }, hands: {}, before: {} }] });
  await inheriting("");
  const [{ kind, round, eaten }] = clubMemory("club").news().outbox;
  assert.deepEqual([kind, round, eaten], ["tie", 1, 2]);
});

test("a hand that only the server can read goes to the tray as it was typed", async () => {
  leave({ outbox: [oldRequest({ "1-2": "two of hearts, 3h, 4h" })] });
  const { drafts } = (await inheriting("")).state;
  assert.deepEqual([drafts[0].seat, drafts[0].text], [2, "two of hearts, 3h, 4h"]);
});

test("its entry stays if the game is another club's, or storage is full", async () => {
  leave({ outbox: [oldRequest({ "1-1": "2S 3S 4S" })] });
  await convert({ code: "not_found" });
  localStorage.setItem = () => assert.fail("Full");
  await convert({ game: gameOf("", { id: ID }) });
  assert.equal(recall(KEY).outbox.length, 1);
});

test("a hand that meets another in its seat is asked about", async () => {
  leave({ outbox: [oldRequest({ "1-1": "2S 3S 5S" })] });
  const phone = await inheriting("2S 3S 4S");
  assert.deepEqual([phone.question, phone.calls], ["stale", []]);
  phone.answer("insist");
  assert.equal(phone.written, "2S 3S 5S | - | - | -");
});

test("a hand that was refused becomes a question", async () => {
  leave({ refused: [oldRequest({ "1-2": "3H 5H 6H" })] });
  const phone = await inheriting("2S 3S 4S");
  assert.deepEqual([phone.question, phone.calls], ["unsent", []]);
});

test("cards that had no seat are not given one unasked", async () => {
  leave({ draft: { hand: null, cards: ["3H", "5H", "6H"] } });
  const phone = await inheriting("2S 3S 4S");
  assert.deepEqual([phone.question, phone.calls], ["unsent", []]);
  phone.answer("insist");
  assert.equal(phone.written, "2S 3S 4S | 3H 5H 6H | - | -");
});

test("half a hand goes back to its seat's tray", async () => {
  leave({ parked: [{ hand: "1-3", cards: ["4D", "5D"] }] });
  assert.equal((await inheriting("")).tray, "1-3 4D 5D");
});

test("a hand that the server has is not asked about", async () => {
  leave({ refused: [oldRequest({ "1-1": "2S 3S 4S" })] });
  assert.equal((await inheriting("2S 3S 4S")).tray, "1-2");
});

test("a phone that cannot store its hands knows it", () => {
  localStorage.setItem = () => {
    throw new DOMException("Full", "QuotaExceededError");
  };
  assert.equal(clubMemory("club").write(new TestPhone().state), false);
});

// Each was written by release 1.1. In all but the last, Ann taps 3 4 6 straight after her 2 3 7.
const LEFT_BY_1_1 = fixture("memories");

function upgraded(name, options = { me: "Ann", phones: NAMES }) {
  localStorage.setItem("shark:club:club", JSON.stringify(LEFT_BY_1_1[name]));
  const kept = clubMemory("club").news();
  return new TestPhone(kept.games.first, { ...options, kept });
}

for (const name of ["roundNotOpen", "roundOpenedSince", "aheadOfOthers"]) {
  test(`release 1.1's hand for a later round is shown, and not sent: ${name}`, () => {
    const phone = upgraded(name);
    phone.saveAll();
    assert.equal(phone.question, "unsent");
    assert.deepEqual(phone.mode.question.request.hands[0].cards, ["3", "4", "6"]);
    assert.doesNotMatch(JSON.stringify(phone.calls), /"round":2/);
    assert.match(phone.written, /^2 3 7 /);
  });
}

test("its person can give it to the neighbour whose cards they were", () => {
  const phone = upgraded("roundNotOpen");
  phone.tap("answer", {
    id: phone.mode.question.request.id,
    choice: phone.choices.find(({ turn }) => turn?.seat === BOB),
  });
  assert.equal(phone.written, "2 3 7 | 3 4 6 | - | -");
});

test("or keep it, also through a reload, until its round has begun", () => {
  const before = upgraded("roundNotOpen");
  before.answer("insist");
  clubMemory("club").write(before.state);
  let game = before.state.games.first;
  const phone = new TestPhone(game, { me: "Ann", phones: NAMES, kept: clubMemory("club").news() });
  assert.equal(phone.question, "unplayed");
  for (const [seat, cards] of [
    [BOB, "5 5 6"],
    [CY, "8 8 9"],
    [DEE, "K K Q"],
  ])
    game = withHand(game, 1, seat, cards);
  phone.sees(game);
  assert.equal(phone.written, "2 3 7 | 5 5 6 | 8 8 9 | K K Q / 3 4 6 | - | -");
});

test("half of such a hand is in the tray once its round begins", () => {
  const phone = upgraded("halfAHand");
  assert.equal(phone.tray, "no keys");
  phone.sees(gameOf("2 3 7 | 5 5 6 | 8 8 9 | K K Q"));
  phone.tap("go-on");
  assert.equal(phone.tray, "2-1 3 4");
});

test("the rounds that release 1.1 took in order go up unasked", () => {
  const phone = upgraded("inOrder", {});
  phone.saveAll();
  assert.deepEqual([phone.written, phone.tray], [`${G1} / 2H 6S 7S | - | -`, "2-2 3D 8H"]);
  assert.deepEqual(phone.state.outbox, []);
});

test("what the server refused from release 1.1's page is sent again", () => {
  const before = new TestPhone();
  before.keys("2S 3S 4S");
  clubMemory("club").write(before.state);
  const { revision, ...left } = recall("shark:club:club");
  left.outbox[0].doubt = { tag: "refused", detail: "This page is out of date.", gone: false };
  for (const [stored, calls] of [
    [left, before.calls],
    [{ ...left, revision }, []],
  ]) {
    localStorage.setItem("shark:club:club", JSON.stringify(stored));
    assert.deepEqual(new TestPhone(gameOf(), { kept: clubMemory("club").news() }).calls, calls);
  }
});

test("what a phone kept of a restore is still offered when it opens with no server", () => {
  for (const [key, value] of Object.entries(fixture("restored")))
    localStorage.setItem(key, JSON.stringify(value));
  const phone = new TestPhone();
  phone.state = openScreen(cachedSnapshot("club"), clubMemory("club").news());
  phone.says("The server has lost 4 hands");
  phone.press("Send again");
  assert.equal(phone.written, G1);
});

test("faces that were picked with no server are still there, and are sent", () => {
  for (const [key, value] of Object.entries(fixture("faces")))
    localStorage.setItem(key, JSON.stringify(value));
  const phone = new TestPhone(null, { isOwner: true, waiting: "Ann" });
  phone.state = openScreen(phone.state, clubMemory("club").news());
  phone.hear({ type: "tick" });
  const faces = phone.sheet.players.map(({ creature, colour }) => creature + colour);
  assert.deepEqual([...faces.slice(0, 2), phone.written], ["🐧1", "🐳5", "2S 3S 4S | -"]);
  assert.match(JSON.stringify(phone.calls), /🐧|🐳/u);
});

test("the games that a phone has seen are written when they change, and not at each tap", () => {
  const memory = clubMemory("club");
  const phone = new TestPhone();
  phone.sees({ ...gameOf(), marks: ["a"] });
  memory.write(phone.state);
  assert.deepEqual(Object.keys(clubMemory("club").news().seen), ["first"]);
  const written = [];
  localStorage.setItem = (key) => written.push(key);
  phone.keys("2S");
  memory.write(phone.state);
  assert.deepEqual(written, ["shark:club:club", "shark:writes"]);
});

// All that the earlier scripts stored. Ann has won a game on the server. With no server, Eve was
// seated with Ann and a guest and won, their rematch got four cards, and the night was ended.
for (const [name, entries] of Object.entries(fixture("nights"))) {
  function reopened() {
    const phone = new TestPhone();
    phone.state = {
      ...openScreen(cachedSnapshot("club"), clubMemory("club").news()),
      linked: false,
    };
    phone.hear({ type: "tick" });
    return phone;
  }

  function leftBehind() {
    for (const [key, value] of Object.entries(entries))
      localStorage.setItem(key, JSON.stringify(value));
    return reopened();
  }

  test(`an earlier release's night opens whole with no server: ${name}`, () => {
    const phone = leftBehind();
    assert.deepEqual([heldClubs(), unsentIn("club").length], [["club"], 2]);
    assert.deepEqual(
      [phone.seated, phone.written, phone.tray],
      ["Eve Ann 3", "AS AH AD | - | -", "1-2 2C"],
    );
    phone.opens("/clubs/club/nights/tonight");
    phone.says("Ann and Eve share the night");
    assert.equal(nightOf(phone.state).target, 5);
    phone.opens("/clubs/club/seating");
    assert.deepEqual(
      phone.all("input").map(({ attributes }) => attributes.value),
      ["Bob", "Cy", "Dee", ""],
    );
  });

  test(`its games and its ending are each sent once, in order: ${name}`, () => {
    clubMemory("club").write(leftBehind().state);
    assert.equal(recall("shark:ending:club"), null);
    const phone = reopened();
    for (const serial of [2, 3]) {
      phone.reply({ game: dealt(serial, "Eve Ann 3"), ours: true });
      phone.saveAll();
    }
    phone.reply({ version: 1 });
    const { calls, state } = phone;
    assert.equal(
      calls.map(({ kind }) => kind).join(" "),
      "deal move move move move move deal move night",
    );
    assert.deepEqual(Object.values(calls[0].body.newcomers), ["Eve", 3]);
    assert.deepEqual(
      [calls[6].body.after, calls[6].body.newcomers, calls[8].body.word],
      ["game-2", {}, true],
    );
    assert.deepEqual([state.outbox, state.errands], [[], []]);
  });
}
