// The tabs of one browser share a club's memory, also with a tab of release 1.1.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { run } from "../../../static/js/live/sender.js";
import { blankClub } from "../../../static/js/live/state/club.js";
import { openScreen } from "../../../static/js/live/state/state.js";
import { keep, recall } from "../../../static/js/live/storage/browser_storage.js";
import { clubMemory } from "../../../static/js/live/storage/memory.js";
import { cachedSnapshot } from "../../../static/js/offline/club_cache.js";
import { newGame } from "../../../static/js/rules/dealing.js";

const KEY = "shark:club:club";
const PLAYERS = ["Ann", "Bob", "Cy"].map((name) => ({ id: name, name }));

beforeEach(({ mock }) => {
  // Nothing is sent.
  mock.timers.enable({ apis: ["setTimeout"] });
  globalThis.localStorage = Object.create({
    getItem: (key) => localStorage[key] ?? null,
    setItem: (key, text) => (localStorage[key] = text),
    removeItem: (key) => delete localStorage[key],
  });
});

const gameOf = (id) => ({ ...newGame(id, PLAYERS, blankClub().rules, 1), version: 1 });

function tabOn(id) {
  const memory = clubMemory("club");
  const snapshot = { me: null, isOwner: false, club: blankClub(), game: gameOf(id) };
  const tab = run("club", openScreen(snapshot, memory.news(), id), memory, () => {});
  tab.dispatch({ type: "tick" });
  return tab;
}

/** As a tab of release 1.1 does at every event. */
function rewriteAsBefore(changes) {
  const { version, games, ownVersions, outbox, actions, drafts, correction } = recall(KEY);
  keep(KEY, { version, games, ownVersions, outbox, actions, drafts, correction, ...changes });
}

test("two tabs on different games do not answer each other's writes for ever", () => {
  const tabs = [tabOn("one"), tabOn("other")];
  const writes = localStorage["shark:writes"];
  for (const tab of [...tabs, ...tabs]) tab.dispatch({ type: "tick" });
  assert.equal(localStorage["shark:writes"], writes);
});

test("what one tab has begun outlasts the other's next write", () => {
  const [one, other] = [tabOn("one"), tabOn("other")];
  for (const card of ["2S", "3S", "4S"]) one.dispatch({ type: "card", card });
  other.dispatch({ type: "card", card: "5H" });
  const { games, outbox, drafts } = recall(KEY);
  assert.deepEqual(Object.keys(games).sort(), ["one", "other"]);
  assert.deepEqual([outbox[0].game, drafts[0].game], ["one", "other"]);
});

test("a page stores its unsent hands again when the storage is cleared", () => {
  const tab = tabOn("one");
  for (const card of ["2S", "3S", "4S"]) tab.dispatch({ type: "card", card });
  localStorage.removeItem(KEY);
  tab.dispatch({ type: "tick" });
  assert.equal(recall(KEY).outbox.length, 1);
});

test("a tab of release 1.1 does not take away the night's end", () => {
  const tab = tabOn("one");
  tab.dispatch({ type: "end-night" });
  rewriteAsBefore();
  tab.dispatch({ type: "tick" });
  assert.deepEqual(tab.state.errands[0].said, { word: true });
});

test("a game that release 1.1 had half sent goes on, unless others closed the round", () => {
  const tab = tabOn("one");
  const game = { ...gameOf("one"), version: 4, changed: { "1-1": 2, "1-2": 3, "1-3": 4 } };
  const hands = { 1: ["2S", "3S", "4S"], 2: ["3H", "5H", "6H"], 3: ["8C", "9C", "KC"] };
  game.rounds = [
    { ...game.rounds[0], hands, eaten: 3, reason: "highest" },
    { ...game.rounds[0], seats: [1, 2] },
  ];
  const hand = { round: 2, seat: 1, player: "Ann", was: null, seen: 1, cards: ["2H", "6S", "7S"] };
  const outbox = [{ id: "late", game: "one", kind: "hands", hands: [hand] }];
  const doubts = [[2, 3, 4], [2]].map((one) => {
    rewriteAsBefore({ games: { one: game }, outbox, ownVersions: { one } });
    return clubMemory("club").news().outbox[0].doubt?.tag;
  });
  assert.deepEqual(doubts, [undefined, "unsent"]);
  // A page that was running meanwhile has looked at the outbox already.
  tab.dispatch({ type: "tick" });
  assert.equal(tab.state.outbox[0].doubt, undefined);
});

test("the club that release 1.1 held still tells which games the phone knew of", () => {
  keep("shark:table:club", { version: 1, club: { latest: 7 }, heardAt: Date.now() });
  assert.equal(cachedSnapshot("club").club.latest, 7);
});
