// What the end of a round or a game shows, and to whom.
import assert from "node:assert/strict";
import { test } from "node:test";
import { G, G1, G2, NAMES, TestPhone, dealt, gameOf, textOf } from "./test_phone.js";

const creatureIn = (phone, kind) =>
  phone.all(kind)[0].children[0].children.at(-1).attributes["data-creature"];
const creatureOf = (name) => gameOf().players[NAMES.indexOf(name)].creature;
const after = (text, options) => {
  const phone = new TestPhone(gameOf(), options);
  phone.learns([gameOf(text)]);
  return phone;
};

test("the shark takes the loser's creature, and only their phone says You", () => {
  for (const me of ["Dee", "Ann", null]) {
    const phone = after(G1, { me });
    phone.says("Dee is eaten");
    assert.equal(creatureIn(phone, "bite"), creatureOf("Dee"));
    assert.equal(phone.text.includes("You’ve been eaten!"), me === "Dee");
  }
});

test("a win crowns the winner, over the final's cards, the other places and the race", () => {
  for (const me of ["Ann", "Bob", null]) {
    const phone = after(G, { me });
    phone.says("Ann wins", "by 14 points", "Ann 4♥5♠6♦ 24 + 15 39", "Bob 2♣7♣10♣ 34 + 19 53");
    assert.deepEqual(phone.all("also-ran")[0].children.map(textOf), ["3rd Cy", "4th Dee"]);
    assert.equal(creatureIn(phone, "win"), creatureOf("Ann"));
    assert.deepEqual(
      ["beaten", "biting", "race"].map((part) => phone.all(part).length),
      [1, 0, 1],
    );
    assert.equal(phone.text.includes("You win!"), me === "Ann");
  }
});

test("the win that takes the night has its cards too", () => {
  const phone = new TestPhone(dealt(1, NAMES, G), { me: "Ann", night: { target: 1 } });
  phone.says("Ann takes the night", "You win!", "Ann wins", "Ann 4♥5♠6♦");
});

test("a total counts up from the one before, and is the only number in the text", () => {
  const [total] = after(G2).all("count");
  const steps = total.children[1].attributes["data-steps"].split("\n");
  assert.deepEqual([textOf(total), steps.join(" ")], ["24", "9 10 12 14 16 18 20 22"]);
});

test("the finalists are told who leads", () => {
  after(G2).says("Ann leads by 10 points");
});

for (const [hands, said] of Object.entries({
  "4D 5D 6D | 2C 3C 10C": "Tied on 15. Dee’s 10 is the highest card, so Dee is eaten",
  "2D 4D KD | 5C 6C 8C": "Tied on 19. Cy’s King is the highest card, so Cy is eaten",
  "4D 5D 10D | 2C 7C 10C": "Tied on 19, and on the highest card. Dee’s 7 decides it",
  "8D 9D KD | 8C 9C KC": "Tied on 30. Cut the deck, and tap who lost.",
})) {
  test(said, () => after(`2S 3S 4S | 3H 5H 6H | ${hands}`).says(said));
}

test("someone who went home is not bitten", () => {
  const phone = new TestPhone(gameOf(), { me: "Dee" });
  phone.tap("left", { seat: 4, player: "Dee", gone: true });
  phone.learns([gameOf("2S 3S 4S | 3H 5H 6H | 4D 5D 7D")]);
  phone.says("Dee went home");
  phone.lacks("eaten");
  assert.deepEqual(
    ["goodbye", "biting", "bitten"].map((part) => phone.all(part).length),
    [1, 0, 0],
  );
});

test("among several tables, a game is numbered by its own table's", () => {
  const other = "Eve Flo Gus Hal";
  const games = [dealt(1, NAMES, G), dealt(2, other, G), dealt(3, other, G)];
  new TestPhone(games[0], { games }).says("Table 1 · game 1");
  new TestPhone(games[2], { games }).says("Table 2 · game 2");
});

test("the target is 3, 5 or 10 at a tap, any other from a list, and one from the API is kept", () => {
  const phone = new TestPhone(dealt(1, NAMES, G), { night: { target: 77 } });
  phone.press("First to 77 wins");
  const buttons = phone.all("targets")[0].children.filter(({ tag }) => tag === "button");
  assert.deepEqual(buttons.map(textOf), ["3 wins", "5 wins", "10 wins", "Play as long as we like"]);
  assert.equal(phone.all("select")[0].attributes.value, "77");
});
