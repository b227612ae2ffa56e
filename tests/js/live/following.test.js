// Which game a phone or the TV shows, as the club's tables change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { G, G1, G2, NAMES, TestPhone, clubOf, dealt, withHand } from "./test_phone.js";

const [ONE, TWO, THREE] = [NAMES, "Eve Flo Gus Hal", "Ida Jo Kim Lou"];
const together = (serial, names, text, more) =>
  dealt(serial, names, text, { together: true, ...more });
const followed = (game, serial) => ({ ...game, next: `game-${serial}`, version: game.version + 1 });
const showing = (...phones) =>
  phones.map(({ state }) => state.showing.replace("game-", "")).join(" ");

function tvOf(games, evening) {
  const tv = new TestPhone(null, evening);
  tv.tap("open", { place: { view: "tv" } });
  tv.learns(games, evening);
  return tv;
}

test("a guest waits through a slow deal with nothing to deal by mistake, and lands at the table", () => {
  const phone = new TestPhone(null, { me: "Bob", waiting: NAMES });
  phone.goesOffline();
  phone.says("You’re in, Bob!", "No connection");
  phone.lacks("Start game");
  phone.hear({ type: "link", linked: true });
  phone.learns([dealt(1, ONE)]);
  assert.deepEqual([phone.tray, phone.calls], ["1-2", []]);
});

test("with two games at once each phone lands at its own", () => {
  const games = [dealt(1, ONE), dealt(2, TWO)];
  assert.equal(showing(...["Ann", "Eve"].map((me) => new TestPhone(null, { me, games }))), "1 2");
});

test("a phone follows its own table or its player, and no other table", () => {
  const [one, two] = [dealt(1, ONE, G), dealt(2, TWO, G)];
  const phones = ["Ann", "Bob", null].map((me) => new TestPhone(one, { me, games: [one, two] }));
  const other = [followed(two, 3), dealt(3, "Eve Flo")];
  for (const phone of phones) phone.learns([one, ...other]);
  assert.equal(showing(...phones), "1 1 1");
  const joined = [followed(two, 4), dealt(4, "Eve Bob")];
  for (const phone of phones) phone.learns([followed(one, 5), ...joined, dealt(5, "Cy Dee")]);
  assert.equal(showing(...phones), "5 4 5");
});

test("a table stays at its result when one of its players sits down elsewhere", () => {
  const one = dealt(1, ONE, G);
  const phones = ["Ann", "Bob"].map((me) => new TestPhone(one, { me }));
  for (const phone of phones) phone.learns([one, dealt(2, "Eve Bob")]);
  assert.equal(showing(...phones), "1 2");
});

test("a phone whose whole table got up goes to the rematch", () => {
  const phone = new TestPhone(dealt(1, ONE, G), { me: "Ann" });
  phone.learns([followed(dealt(1, ONE, G), 2), dealt(2, TWO)]);
  assert.equal(showing(phone), "2");
});

test("every screen follows its players past an unfinished game", () => {
  const dead = dealt(1, ONE, "2 3 4");
  const screens = [new TestPhone(dead, { me: "Ann" }), new TestPhone(dead), tvOf([dead])];
  for (const screen of screens) screen.learns([dead, dealt(2, ONE, G)]);
  assert.equal(showing(...screens), "2 2 2");
});

test("the table sits on past six in the morning", () => {
  const phone = new TestPhone(dealt(1, ONE, G2), { me: "Ann", waiting: "Eve" });
  const night = { date: "2026-09-19", since: "2026-09-19T06:00:00Z" };
  phone.learns([dealt(1, ONE, G)], { waiting: "Eve", night });
  phone.press("Play again");
  assert.equal(phone.seated, "Ann Bob Cy Eve");
});

test("a latecomer on the podium follows a correction, a slow table and her own deal", () => {
  const [won, slow] = [dealt(1, ONE, G), dealt(2, TWO, G2)];
  const evening = { waiting: "Pia", night: { word: true } };
  const phone = new TestPhone(null, { me: "Pia", games: [won, slow], ...evening });
  phone.opens("/clubs/club/nights/tonight");
  phone.says("Ann takes the night");
  const corrected = withHand(won, 3, 1, "AS AH AD");
  phone.learns([corrected, slow], evening);
  phone.says("Bob takes the night");
  phone.learns([corrected, dealt(2, TWO, G)], evening);
  phone.says("Bob and Eve share the night");
  phone.learns([corrected, dealt(2, TWO, G), dealt(3, "Ann Pia")]);
  assert.equal(phone.tray, "1-2");
});

test("a latecomer who scans in after the end has the podium, not a slow table's pad", () => {
  const games = [dealt(1, ONE, G), dealt(2, TWO, G2)];
  const evening = { games, waiting: "Pia", night: { word: true } };
  new TestPhone(games[1], { me: "Pia", ...evening }).says("Ann takes the night");
  const phone = new TestPhone(games[1], { games, night: evening.night });
  phone.opens("/clubs/club/who");
  const club = clubOf(games, evening);
  phone.hear({ type: "joined", me: "Pia", club, game: games[1], place: { view: null } });
  phone.says("Ann takes the night");
  assert.ok(new TestPhone(games[1], { me: "Eve", ...evening }).tray);
});

for (const [link, night] of [
  ["First to 2 wins", { target: 2 }],
  ["Tonight’s wins", { word: true }],
  ["Next tables", {}],
]) {
  test(`a phone that has tapped ${link} between rounds of tables still goes to its table`, () => {
    const games = [together(1, ONE, G), together(2, TWO, G)];
    const phone = new TestPhone(games[0], { me: "Bob", games, night });
    phone.press(link);
    phone.learns([...games, together(3, "Ann Cy Eve Flo"), together(4, "Dee Gus Bob Hal")]);
    assert.deepEqual([showing(phone), phone.tray], ["4", "1-3"]);
  });
}

test("the race and the invite stay open through other people's deals, and the name form through all", () => {
  for (const [path, me, mode] of [
    ["nights/tonight", "Pia", "night"],
    ["invite", "Pia", "invite"],
    ["invite", "Ann", "entering"],
    ["who", "Ann", "name"],
  ]) {
    const phone = new TestPhone(null, { me });
    phone.opens(`/clubs/club/${path}`);
    phone.learns([dealt(1, ONE)]);
    assert.equal(phone.mode.tag, mode);
  }
});

test("an old game that was opened stays, until the table is asked for or deals again", () => {
  const games = [followed(dealt(1, ONE, G), 2), dealt(2, ONE, G1)];
  const [back, called] = [1, 2].map(() => new TestPhone(games[1], { me: "Ann", games }));
  for (const phone of [back, called]) {
    phone.opens("/games/game-1");
    phone.learns(games, { waiting: "Eve" });
  }
  assert.equal(showing(back, called), "1 1");
  back.press("Back to my table");
  back.streams(games);
  called.learns([games[0], followed(dealt(2, ONE, G), 3), dealt(3, ONE)]);
  assert.equal(showing(back, called), "2 3");
});

test("a deleted game leads back to the one before it, or to the wait for a deal", () => {
  for (const [before, mode] of [
    [[dealt(1, ONE, G)], "over"],
    [[], "arrived"],
  ]) {
    const games = [...before, dealt(2, ONE)];
    const phone = new TestPhone(games.at(-1), { me: "Ann", games });
    phone.keys("2S 3S");
    phone.hear({ type: "deleted", id: "game-2" });
    phone.learns(before);
    assert.deepEqual([phone.mode.tag, phone.state.drafts], [mode, []]);
  }
});

const ROUND = [together(1, ONE, G), together(2, TWO, G)];
for (const [what, third] of [
  ["is still playing", [together(3, THREE, G1)]],
  ["taps Play again", [followed(together(3, THREE, G), 4), together(4, THREE)]],
]) {
  test(`one of three tables ${what}: Next tables stays and says so, and the TV keeps all`, () => {
    const games = [...ROUND, ...third];
    const phone = new TestPhone(games[0], { me: "Ann", games });
    assert.match(phone.reads("primary")[0], /^Next tables Without Ida, .* Lou: still playing$/);
    phone.press("Next tables");
    assert.deepEqual(phone.reads("h2"), ["Table 1", "Table 2"]);
    phone.press("Start game");
    const { players, others, gone } = phone.calls[0].body;
    assert.deepEqual(
      [[...players, ...others[0].players].sort().join(" "), gone],
      ["Ann Bob Cy Dee Eve Flo Gus Hal", []],
    );
    const tv = tvOf(games);
    assert.deepEqual(tv.reads("h2").slice(0, 3), ["Table 1", "Table 2", "Table 3"]);
    tv.says("Ann wins", "Eve wins");
  });
}

test("Play again at one of several tables benches nobody for a latecomer", () => {
  const phone = new TestPhone(ROUND[0], { me: "Ann", games: ROUND, waiting: "Pia" });
  phone.press("Play again");
  assert.equal(phone.seated, "Ann Bob Cy Dee");
});

test("the TV goes from the lobby, with all 13 people, to the table, the race and the podium", () => {
  const tv = tvOf([], { waiting: `${ONE.join(" ")} ${TWO} ${THREE} Max` });
  assert.equal(tv.reads("name").length, 13);
  tv.learns([dealt(1, ONE, G1)]);
  tv.says("Dee");
  tv.lacks("Waiting for the first deal");
  tv.learns([dealt(1, ONE, G)], { waiting: "Eve" });
  tv.says("Game 1 tonight", "Next: Eve");
  tv.learns([dealt(1, ONE, G)], { night: { target: 1 } });
  tv.says("Ann takes the night");
});
