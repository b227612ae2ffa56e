// The host's lobby, from its list to the deal that the server is sent.
import assert from "node:assert/strict";
import { test } from "node:test";
import { G, G1, NAMES, TestPhone, dealt, gameOf, people, textOf } from "../live/test_phone.js";

const EIGHT = "Ann Bob Cy Dee Eve Flo Gus Hal";
const host = (evening) => new TestPhone(null, { isOwner: true, ...evening });
const sent = ({ calls }) => calls.at(-1).body;
const tablesSent = (phone) => [sent(phone), ...sent(phone).others].map(({ players }) => players);
const plan = (phone) => phone.all("section").map(({ children }) => children.slice(1).map(textOf));
/** "Ann - Cy -", with a dash for an empty box. */
const boxes = (phone) =>
  phone
    .all("input")
    .map(({ attributes }) => attributes.value || "-")
    .join(" ");

/** Into the first empty boxes. */
function type(phone, names) {
  for (const name of names.split(" "))
    phone.fills(`Player ${boxes(phone).split(" ").indexOf("-") + 1}`, name);
}

function lobbyAfter(games, evening) {
  const phone = new TestPhone(games[0], { games, ...evening });
  phone.opens("/clubs/club/seating");
  return phone;
}

test("it opens with the last night's players and rules, so a usual night is one tap", () => {
  const rules = { deal: "fresh", jokers: true, ties: "ask" };
  const phone = host({ usual: people(NAMES), rules });
  assert.equal(boxes(phone), "Ann Bob Cy Dee -");
  phone.press("Start game");
  assert.deepEqual([sent(phone).players, sent(phone).rules, phone.tray], [NAMES, rules, "1-1"]);
});

test("arrivals join the list once, and never take the box that is being typed in", () => {
  const phone = host({ waiting: "Ann" });
  phone.hear({ type: "lobby", act: "focus", row: 1 });
  phone.learns([], { waiting: "Ann Cy", phones: ["Cy"] });
  assert.equal(boxes(phone), "Ann - Cy -");
  phone.says("joined");
  type(phone, "bob");
  phone.press("Empty seat 1");
  phone.learns([], { waiting: "Ann Cy Bob" });
  assert.equal(boxes(phone), "bob Cy - -");
  phone.press("Start game");
  assert.deepEqual([sent(phone).players, sent(phone).gone], [["Bob", "Cy"], ["Ann"]]);
});

test("Ann arrives while the host is halfway through Anna, and both play", () => {
  const phone = host();
  phone.fills("Player 1", "Ann");
  phone.learns([], { waiting: "Ann" });
  phone.fills("Player 1", "Anna");
  assert.equal(boxes(phone), "Anna Ann - -");
});

test("what was typed in a later box of the plain form is taken over", () => {
  const phone = host();
  phone.hear({ type: "lobby", act: "type", row: 6, value: "Gus" });
  assert.equal(boxes(phone), "- - - - - - Gus");
});

test("someone who goes leaves the list, and is on it again when they are back", () => {
  const phone = host({ waiting: "Ann Bob Cy" });
  phone.press("Move seat 3 up");
  phone.learns([], { waiting: "Bob Cy" });
  assert.equal(boxes(phone), "- Cy Bob -");
  phone.learns([], { waiting: "Ann Bob Cy" });
  assert.equal(boxes(phone), "Ann Cy Bob -");
});

test("Mila taps Mia by mistake, then Mila: last night's Mia stays on the list", () => {
  const usual = people("Mia Bob");
  const phone = host({ usual });
  type(phone, "Cy");
  for (const waiting of ["Mia", "Mila"]) phone.learns([], { usual, waiting });
  assert.equal(boxes(phone), "Mia Bob Cy Mila -");
});

test("a regular is one tap away, unless they are listed or playing", () => {
  const phone = lobbyAfter([dealt(1, "Ann Bob")], { regulars: people("Eve Dee Cy Bob") });
  phone.press("Dee");
  assert.deepEqual(phone.all("chips")[0].children.map(textOf), ["Cy", "Eve", "Add a guest"]);
  assert.equal(boxes(phone), "Dee - - -");
});

test("with fewer than two names guests fill the table, and otherwise an empty box is no seat", () => {
  for (const [waiting, taps, seated] of [
    ["", [], "1 2 3 4"],
    ["Ann", [], "Ann 2 3 4"],
    ["Ann Bob", [], "Ann Bob"],
    ["Ann Bob", ["Add a guest"], "Ann Bob 3"],
  ]) {
    const phone = host({ waiting });
    phone.press(...taps, "Start game");
    assert.equal(phone.seated, seated);
  }
});

test("Player 4 wins and goes home: a new guest is another person, with no wins", () => {
  const phone = lobbyAfter([dealt(1, "4 Ann Bob Cy", G)], { gone: ["4"] });
  phone.press("Add a guest", "Start game");
  assert.deepEqual([phone.seated, Object.values(sent(phone).newcomers)], ["Ann Bob Cy 5", [5]]);
  assert.deepEqual(phone.all("wins"), []);
});

test("the rules open from their line, and a big table shuffles the whole deck", () => {
  const phone = host({ waiting: "Ann Bob Cy Dee Eve" });
  phone.press("No jokers");
  phone.fills("jokers", true);
  phone.press("3 wins");
  phone.reply({ version: 1 });
  phone.press("Done");
  phone.says("Jokers · First to 3 wins");
  phone.press("Start game");
  assert.deepEqual(sent(phone).rules, { deal: "reshuffle", jokers: true, ties: "high-card" });
});

test("the ways to sit are those that fit, and everyone plays unless another is chosen", () => {
  const ways = (count) =>
    host({ waiting: `${EIGHT} Ida`.split(" ").slice(0, count) })
      .all("button")
      .filter(({ attributes }) => attributes["aria-pressed"])
      .map((each) => textOf(each) + (each.attributes["aria-pressed"] === "true" ? "*" : ""));
  assert.deepEqual([4, 5, 8, 9].map(ways), [
    [],
    ["One table*", "Four at a time"],
    ["One table*", "Four at a time", "Several tables"],
    ["Four at a time", "Several tables*"],
  ]);
});

test("four at a time: the rest are told as waiting, and come in next with no server", () => {
  const phone = host({ waiting: "Ann Bob Cy Dee Eve" });
  type(phone, "Flo");
  phone.press("Four at a time");
  assert.deepEqual(phone.reads("waits").length, 2);
  assert.equal(textOf(phone.control("Start game")), "Start gameWithout Eve and Flo");
  phone.press("Start game");
  const { players, waiting, gone, newcomers } = sent(phone);
  assert.deepEqual([players, waiting[0], newcomers[waiting[1]], gone], [NAMES, "Eve", "Flo", []]);
  phone.play(G);
  assert.ok(phone.reads("b").includes("Flo and Eve in for Cy and Dee"));
});

test("a box with only a space makes nobody wait", () => {
  const phone = host({ waiting: "Ann Bob Cy Dee Eve Flo" });
  phone.press("Four at a time");
  phone.fills("Player 1", " ");
  assert.equal(phone.reads("waits").length, 1);
});

test("Change players opens on what Play again would deal, and whoever is taken off has gone", () => {
  const phone = lobbyAfter([gameOf(G)], { waiting: "Eve" });
  assert.equal(boxes(phone), "Ann Bob Cy Eve Dee -");
  phone.press("Empty seat 1", "Start game");
  const { players, gone, after, dealer } = sent(phone);
  assert.deepEqual(
    [players.join(" "), gone, after, dealer],
    ["Bob Cy Eve Dee", ["Ann"], "first", 1],
  );
});

test("a list that was left behind does not outlive the next game", () => {
  const phone = lobbyAfter([gameOf(G)], { waiting: "Eve" });
  phone.press("Move seat 2 up");
  phone.opens("/games/first");
  phone.press("Play again");
  phone.play(G);
  phone.press("Change players");
  assert.equal(boxes(phone), "Ann Bob Dee Eve Cy -");
});

test("more people than the list holds wait, and are not sent home", () => {
  const phone = host({ waiting: Array.from({ length: 34 }, (_, index) => `P${index}`) });
  phone.press("Start game");
  assert.deepEqual([tablesSent(phone).flat().length, sent(phone).gone], [32, []]);
});

test("two taps swap two people, and the host's phone deals all tables and opens its own", () => {
  const phone = host({ me: "Hal", waiting: EIGHT });
  phone.press("Several tables");
  const [one, two] = plan(phone);
  phone.press(one[0], two[1]);
  const swapped = [one.with(0, two[1]), two.with(1, one[0])];
  phone.press("No jokers", "Done");
  assert.deepEqual(plan(phone), swapped);
  phone.press("Start game");
  const own = swapped.findIndex((table) => table.includes("Hal"));
  assert.deepEqual([tablesSent(phone), sent(phone).place], [[swapped[own], swapped[1 - own]], own]);
  phone.says(`Table ${own + 1}`);
});

test("nine people, Mixed, five rounds: each sits at the table of five 2 or 3 times", () => {
  const [games, waiting] = [[], `${EIGHT} Ida`];
  const five = "2 3 4 | 5 6 7 | 8 8 9 | J J Q | K K A / 2 3 4 | 5 6 7 | 8 8 9 | K K A";
  const hands = { 4: G, 5: `${five} / 2 3 4 | 5 6 7 | K K A / 2 3 4 | K K A` };
  for (let round = 0; round < 5; round++) {
    const phone = round ? new TestPhone(games.at(-1), { games, waiting }) : host({ waiting });
    phone.press(round ? "Next tables" : "Several tables", "Mixed", "Start game");
    const rules = { ...gameOf().rules, deal: "reshuffle" };
    for (const table of tablesSent(phone))
      games.push(dealt(games.length + 1, table, hands[table.length], { together: true, rules }));
  }
  const atFive = games.flatMap(({ players }) => (players.length === 5 ? players : []));
  for (const name of waiting.split(" "))
    assert.ok([2, 3].includes(atFive.filter(({ id }) => id === name).length), name);
});

test("a table that plays again while the next are planned is asked about, and not sent home", () => {
  const round = ["Ann Bob Cy Dee", "Eve Flo Gus Hal", "Ida Jo Kim Lou"];
  const games = round.map((names, index) => dealt(index + 1, names, G, { together: true }));
  const phone = lobbyAfter(games);
  phone.press("Mixed");
  phone.learns([...games, dealt(4, round[2], "", { together: true })]);
  phone.lacks("Without");
  phone.press("Start game", "Start without Ida");
  assert.deepEqual([tablesSent(phone).flat().sort().join(" "), sent(phone).gone], [EIGHT, []]);
});

test("Sam typed twice at several tables is refused, and nobody is dropped", () => {
  const phone = host({ waiting: EIGHT });
  type(phone, "Sam sam");
  phone.press("Several tables", "Start game");
  phone.says("sam has two seats");
  phone.press("Change the names");
  phone.fills("Player 10", "Sam B");
  phone.press("Start game");
  assert.deepEqual([phone.calls.length, tablesSent(phone).flat().length], [1, 10]);
});

test("a guest's name typed beside that guest is refused too", () => {
  const phone = host();
  type(phone, "Ann Bob");
  phone.press("Add a guest");
  phone.fills("Player 1", "Player 3");
  phone.press("Start game");
  phone.says("Player 3 has two seats");
});

test("a name that is too long is refused before the deal", () => {
  const phone = host();
  type(phone, "x".repeat(41));
  phone.press("Start game");
  phone.says("is too long: the most is 40 characters");
  assert.deepEqual(phone.calls, []);
});

test("Петр typed where the club has Пётр is a question, also once Пётр has joined", () => {
  for (const [waiting, answer, seated] of [
    ["Ann", "Yes, the same", "Ann Пётр"],
    ["Ann", "No, someone new", "Ann Петр"],
    ["Ann Пётр", "Yes, the same", "Ann Пётр"],
  ]) {
    const phone = host({ waiting, regulars: people("Пётр") });
    type(phone, "Петр");
    phone.press("Start game");
    phone.says("The club already has Пётр. Is that who you mean by Петр?");
    phone.press(answer);
    assert.equal(phone.seated, seated);
  }
});

test("typing someone who is playing is a question, and never a second running game of theirs", () => {
  const phone = lobbyAfter([gameOf(G1)]);
  type(phone, "Eve ann");
  phone.press("Start game");
  phone.says("A game is running with Ann, Bob");
  phone.lacks("Start without", "Start another table");
  type(phone, "Flo");
  phone.press("Start game", "Start without Ann");
  assert.deepEqual([phone.seated, sent(phone).gone], ["Eve Flo", []]);
});

for (const [how, add] of [
  ["typed", (phone) => type(phone, "Eve Flo Gus Hal")],
  ["tapped", (phone) => phone.press("Eve", "Flo", "Gus", "Hal")],
]) {
  test(`a second host has ${how} four more names when the first deals: they stay`, () => {
    const regulars = people(EIGHT);
    const phone = host({ waiting: NAMES, regulars });
    add(phone);
    phone.learns([gameOf()], { regulars });
    phone.press("Start game", "Start without Ann");
    assert.equal(phone.seated, "Eve Flo Gus Hal");
  });
}

test("a second host deals with four more names a moment late: the list comes back, with a question", () => {
  const phone = host({ waiting: NAMES });
  type(phone, "Eve Flo Gus Hal");
  phone.press("Start game");
  phone.reply({ game: gameOf(), ours: false, together: true, covered: false });
  phone.learns([gameOf()]);
  assert.equal(boxes(phone), `${EIGHT} -`);
  phone.says("Another phone has just started a game.");
  phone.press("Start without Ann");
  assert.equal(phone.seated, "Eve Flo Gus Hal");
});

test("two hosts deal the same people at once, and get one game", () => {
  const phone = host({ waiting: NAMES });
  phone.press("Start game");
  phone.reply({ game: dealt(1, NAMES.toReversed()), ours: false, together: true, covered: true });
  phone.learns([dealt(1, NAMES.toReversed())]);
  assert.deepEqual([phone.seated, phone.state.outbox], ["Dee Cy Bob Ann", []]);
  phone.says("Another phone has just started a game.");
});

function offlineWithOneUnfinished() {
  const phone = host();
  phone.goesOffline();
  phone.press("Start game");
  phone.play(G1);
  phone.tap("open", { place: { view: "home" } });
  phone.press("Start a game");
  return phone;
}

test("Start a game offline with one unfinished asks, and leads back to it", () => {
  const phone = offlineWithOneUnfinished();
  phone.press("Start game");
  phone.says("A game is running with Player 1");
  phone.press("Back to the game");
  assert.equal(phone.written, G1);
});

test("or abandons it, and its guests leave the race", () => {
  const phone = offlineWithOneUnfinished();
  type(phone, "Ann Bob");
  phone.press("Start game", "Abandon it");
  phone.play("2 3 4 | 5 6 7");
  assert.deepEqual(phone.reads("li"), ["Ann 1", "Bob 0"]);
});

test("or starts another table, whose guests are other people", () => {
  const phone = offlineWithOneUnfinished();
  phone.press("Start game", "Start another table");
  assert.equal(phone.seated, "5 6 7 8");
});

test("a list of newcomers outlasts the moment in which their first game goes up", () => {
  const phone = host();
  type(phone, NAMES.join(" "));
  phone.press("Start game");
  phone.play(G);
  phone.press("Change players", "Move seat 2 up");
  phone.reply({ game: gameOf(), ours: true });
  phone.saveAll();
  phone.learns([gameOf(G)]);
  phone.press("Start game");
  assert.deepEqual([sent(phone).players.join(" "), sent(phone).gone], ["Bob Ann Cy Dee", []]);
});
