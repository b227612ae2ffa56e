// Whose cards the keys take, and when there are none.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ANN, BOB, CY, DEE, G, G1, G2, NAMES, TestPhone, gameOf, withHand } from "./test_phone.js";

const ownPhone = (me, game = gameOf()) => new TestPhone(game, { me, phones: NAMES });

test("with a phone each, a neighbour's cards after one's own go nowhere", () => {
  const phone = ownPhone("Ann");
  phone.keys("2 3 7");
  assert.equal(phone.tray, "no keys");
  phone.keys("3 4 6");
  phone.saveAll();
  phone.sees(gameOf("2 3 7 | 3 4 6 | 8 8 9 | K K Q"));
  assert.deepEqual([phone.written, phone.state.outbox], ["2 3 7 | 3 4 6 | 8 8 9 | K K Q", []]);
  phone.tap("go-on");
  assert.equal(phone.tray, "2-1");
});

test("a shared phone goes round the table from its owner's seat", () => {
  const phone = new TestPhone(gameOf(), { me: "Cy" });
  phone.keys("4D 5D 7D | 8C 9C KC | 2S 3S 4S | 3H 5H 6H");
  assert.equal(phone.written, G1);
});

test("a player leaves those with no phone to a shared one, until they enter one of those", () => {
  const phone = new TestPhone(gameOf(), { me: "Ann", phones: ["Ann"], sharedPhone: true });
  phone.keys("2S 3S 4S");
  assert.equal(phone.tray, "no keys");
  phone.seat(1, BOB);
  phone.keys("3H 5H 6H");
  assert.equal(phone.tray, "1-3");
  phone.keys("4D 5D 7D | 8C 9C KC");
  phone.saveAll();
  phone.tap("go-on");
  phone.keys("2H 6S 7S");
  assert.equal(phone.tray, "2-2");
});

test("the shared phone itself goes round the table", () => {
  const phone = new TestPhone(gameOf(), { sharedPhone: true });
  phone.keys("2S 3S 4S");
  assert.equal(phone.tray, "1-2");
});

test("it passes the hands that it has entered", () => {
  const phone = new TestPhone();
  phone.seat(1, BOB);
  phone.keys("3H 5H 6H");
  phone.seat(1, ANN);
  phone.keys("2S 3S 4S");
  assert.equal(phone.tray, "1-3");
});

for (const game of [gameOf(), withHand(gameOf(), 1, BOB, "3H 5H 6H")]) {
  test(`it never passes a neighbour with a phone, at version ${game.version}`, () => {
    const phone = new TestPhone(game, { me: "Ann", phones: ["Ann", "Bob"] });
    phone.keys("2S 3S 4S");
    assert.equal(phone.tray, "no keys");
    phone.seat(1, CY);
    phone.keys("4D 5D 7D");
    assert.equal(phone.tray, "1-4");
  });
}

test("the keys go when another phone enters their hand", () => {
  const phone = new TestPhone();
  phone.sees(gameOf("2S 3S 4S"));
  assert.equal(phone.tray, "no keys");
});

test("they stay on a hand that was begun, also once it is cleared", () => {
  const phone = new TestPhone();
  phone.keys("2S");
  phone.hear({ type: "game", game: gameOf("2S 3S 4S") }, 5000);
  phone.tap("undo");
  assert.equal(phone.tray, "1-1");
});

test("a round opens with no keys if another phone has entered this one's hand", () => {
  const phone = new TestPhone(gameOf(), { me: "Ann" });
  phone.sees(gameOf(`${G1} / 2H 6S 7S`));
  phone.tap("go-on");
  assert.equal(phone.tray, "no keys");
});

for (const me of ["Dee", "Eve"]) {
  test(`${me}, who is not in the round, has no keys until she asks`, () => {
    const phone = new TestPhone(gameOf(G1), { me });
    assert.equal(phone.tray, "no keys");
    phone.seat(2, ANN);
    phone.keys("2H 6S 7S");
    assert.equal(phone.tray, "2-2");
  });
}

test("whoever keeps score for the others goes on with it once eaten", () => {
  const phone = new TestPhone(gameOf(), { me: "Dee" });
  phone.keys("8C 9C KC | 2S 3S 4S | 3H 5H 6H | 4D 5D 7D");
  phone.saveAll();
  phone.tap("go-on");
  assert.equal(phone.tray, "2-1");
});

test("an eaten player who helped with a later seat gets no keys on it unasked", () => {
  const phone = new TestPhone(gameOf("8C 9C KC | 3H 5H 6H | 4D 5D 7D"), { me: "Ann" });
  phone.seat(1, DEE);
  phone.keys("2S 3S 4S");
  phone.tap("go-on");
  assert.equal(phone.tray, "no keys");
});

test("a key that is still on the screen counts, however long the pause", () => {
  const phone = ownPhone("Dee", gameOf("2S 3S 4S | 3H 5H 6H | 4D 5D 7D"));
  phone.keys("8C 9C");
  phone.sees(gameOf(G1.replace("8C 9C KC", "8 9 K")));
  phone.tap("card", { card: "KC" }, 2900);
  assert.equal(phone.written, G1);
});

test("a seat tapped just as another phone closes the round puts no cards into the next", () => {
  const others = "8C 9C KC | 3H 5H 6H | 4D 5D 7D";
  const phone = ownPhone("Dee", gameOf(others));
  phone.keys("2 3");
  phone.sees(gameOf(`${others} | 2S 3S 4S`));
  phone.seat(2, DEE);
  phone.keys("2 3 4");
  assert.deepEqual(phone.sheet.rounds[1].hands, {});
});

test("a hand that is taken back keeps the pad", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 4S | 3H 5H 6H");
  phone.seat(1, ANN);
  phone.tap("take-back");
  phone.keys("2D 3D 4D");
  assert.deepEqual([phone.written, phone.tray], ["2D 3D 4D | 3H 5H 6H | - | -", "1-3"]);
});

test("so it does after a preview", () => {
  const phone = new TestPhone(gameOf(G));
  phone.tap("hand", { turn: { round: 2, seat: BOB } });
  phone.tap("take-back");
  phone.answer("agree");
  assert.equal(phone.tray, "2-2");
});

test("a hand that is discarded for another phone's does not move the pad on", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 4S");
  phone.reply({ game: gameOf("2S 3S 5S"), saved: false });
  phone.answer("discard");
  assert.equal(phone.tray, "no keys");
});

test("with no server, one phone carries on with everyone's cards", () => {
  const phone = ownPhone("Dee");
  phone.hear({ type: "link", linked: false });
  G.split(" / ").forEach((hands, index) => {
    hands.split(" | ").forEach((cards, at) => {
      phone.seat(index + 1, at + 1);
      phone.keys(cards);
    });
    phone.tap("go-on");
  });
  phone.saveAll();
  assert.equal(phone.written, G);
});

test("a phone that is left behind takes no later hand, and follows the table later", () => {
  const phone = ownPhone("Bob");
  phone.hear({ type: "link", linked: false });
  phone.keys("3H 5H 6H | 3D 8H 9H | 2C 7C 10C | AS AH AD");
  assert.equal(phone.state.outbox.length, 1);
  phone.sees(gameOf(G));
  phone.followsRematch();
  assert.deepEqual([phone.state.showing, phone.tray, phone.state.outbox], ["second", "1-2", []]);
});

test("a game that comes while a thumb is on its way to the last one's keys has none", () => {
  const [soon, later] = [1, 2].map(() => ownPhone("Bob", gameOf(`${G2} / 4H 5S 6D`)));
  for (const phone of [soon, later]) phone.sees(gameOf(G));
  soon.followsRematch(500);
  later.followsRematch(30000);
  assert.deepEqual([soon.tray, later.tray], ["no keys", "1-2"]);
});

test("a hand whose round is opened again is shown, and follows the hand that closes it", () => {
  const phone = ownPhone("Ann", gameOf(G1));
  phone.keys("2H 6S 7S");
  phone.reply({ game: withHand(gameOf(G1), 1, DEE, null), saved: false });
  assert.equal(phone.question, "unplayed");
  phone.answer("enter");
  phone.keys("8C 9C QC");
  phone.saveAll();
  assert.equal(phone.written, `${G1.replace("KC", "QC")} / 2H 6S 7S | - | -`);
  assert.deepEqual(phone.state.outbox, []);
});

test("a second tap is a bounce by when it landed, however late it is handled", () => {
  const phone = new TestPhone();
  phone.keys("2S 3S 4S");
  const spot = { ...phone.state.lastTap, at: phone.state.lastTap.at + 150 };
  phone.tap("undo", { spot }, 2000);
  assert.equal(phone.written, "2S 3S 4S | - | - | -");
});
