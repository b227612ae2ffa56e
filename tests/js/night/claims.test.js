// Someone who has played as a guest gives their name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { G, G1, TestPhone, clubOf, dealt, people } from "../live/test_phone.js";

const WON = dealt(1, "4 Ann Bob Cy", G);

function guest(id, game, cards = "4H 5S 6D", claimedBy = null) {
  const table = game.players.map((player) => player.id);
  return { ...people(id)[0], table, cards: cards.split(" "), claimedBy };
}

/** Pia's phone, once the server has taken her name. */
function joined(games = [WON], evening = {}) {
  const phone = new TestPhone(null, { games });
  phone.opens("/clubs/club/who");
  const club = clubOf(games, { waiting: "Pia", guests: [guest("4", WON)], ...evening });
  phone.hear({ type: "joined", me: "Pia", club, game: games.at(-1), place: { view: null } });
  return phone;
}

test("Player 4 wins, Pia is asked, the host taps Play again, she says yes: the win is hers", () => {
  const phone = joined();
  const next = dealt(2, "4 Ann Bob Pia");
  phone.learns([{ ...WON, next: next.id }, next], { guests: [guest("4", next)] });
  phone.says("Is this seat yours?", "Player 4 · 1 win");
  phone.press("Yes, seat 1 is mine");
  const { date } = phone.state.club.night;
  const { id, body } = phone.calls.at(-1);
  assert.deepEqual(body, { guest: "4", mine: true, date, key: id });
  phone.reply({ version: 1 });
  const games = [dealt(1, "Pia Ann Bob Cy", G), dealt(2, "Pia Ann Bob Cy", "", { version: 2 })];
  phone.learns(games, { guests: [guest("4", next, "", "Pia")] });
  phone.says("You were Player 4", "You have 1 win tonight");
  phone.press("Back to my table");
  assert.deepEqual([phone.seated, phone.tray], ["Pia Ann Bob Cy", "1-1"]);
});

test("it is asked once a night, also through a reload", () => {
  const phone = joined();
  const evening = { me: "Pia", waiting: "Pia", guests: [guest("4", WON)] };
  const reloaded = () => new TestPhone(WON, { ...evening, kept: phone.state });
  reloaded().says("Is this seat yours?");
  phone.press("No, I’m none of them");
  for (const each of [phone, reloaded()]) assert.equal(each.mode.tag, "over");
  assert.deepEqual(phone.calls, []);
});

test("nobody is asked about a guest whom they sat down with", () => {
  assert.equal(new TestPhone(WON, { me: "Ann", guests: [guest("4", WON)] }).mode.tag, "over");
});

test("Player 4 wins and goes home: the next guest is asked only about their own seat", () => {
  const next = dealt(2, "5 Ann Bob Cy");
  const phone = joined([WON, next], { gone: ["4"], guests: [guest("5", next), guest("4", WON)] });
  phone.says("Player 5 · 0 wins");
  phone.lacks("Player 4", "1 win");
});

test("four guests, and one claims the wrong seat: it showed cards and wins, and can be undone", () => {
  const games = [dealt(1, "1 2 3 4", G), dealt(2, "1 2 3 4", G), dealt(3, "1 2 3 4", "AS AH AD")];
  const guests = ["1", "2", "3", "4"].map((id) => guest(id, games[2], `${Number(id) + 1}C KH QH`));
  const phone = joined(games, { guests });
  const [first, second] = phone.reads("button");
  assert.match(first, /seat 1 .* 2 wins · with Player 2, .*A♠A♥A♦$/);
  assert.match(second, /seat 2 .* 0 wins .*3♣K♥Q♥$/);
  phone.press("Yes, seat 1");
  phone.reply({ version: 1 });
  phone.press("Undo", "Yes, seat 2");
  phone.says("You were Player 2");
  phone.reply({ version: 2 });
  assert.deepEqual(
    phone.calls.map(({ body }) => `${body.guest} ${body.mine}`),
    ["1 true", "1 false", "2 true"],
  );
});

test("the question goes once someone else has claimed the seat", () => {
  const phone = joined([dealt(1, "4 Ann Bob Cy", G1)]);
  phone.learns([WON], { waiting: "Pia", guests: [guest("4", WON, "", "Quin")] });
  assert.equal(phone.mode.tag, "over");
});

test("a claim that came second is taken back, and says why", () => {
  const phone = joined();
  phone.press("Yes, seat 1");
  phone.reply({ detail: "Someone has just given that seat a name." }, 422);
  phone.says("Someone has just given that seat a name.");
  phone.lacks("You were");
});
