// The phone's clock beside the server's. tests/web/sync/test_deal_time.py has the other side.
import assert from "node:assert/strict";
import { test } from "node:test";
import { likelyTime } from "../../../static/js/live/state/clocks.js";
import { G, TestPhone, gameOf } from "./test_phone.js";

const HOUR = 3600 * 1000;
const WEEK = 7 * 24 * HOUR;
const WARNING = "A clock is wrong.";

function hearsTime(phone, ahead = 0) {
  phone.hear({ type: "time", time: new Date(phone.now + ahead).toISOString() }, 0);
}

test("clocks that are over an hour apart are told of once, with both times, above the keys", () => {
  const phone = new TestPhone();
  hearsTime(phone, HOUR - 1000);
  phone.lacks(WARNING);
  hearsTime(phone, 52 * WEEK);
  assert.match(phone.text, /Phone: \d+\/09\/2026, \d+:\d+. Server: \d+\/09\/2027, \d+:\d+/);
  phone.keys("2S");
  assert.equal(phone.tray, "1-1 2S");
  phone.tap("card", { card: "3S" }, 7000);
  const reloaded = new TestPhone(gameOf(), { kept: phone.state });
  for (const each of [phone, reloaded]) {
    hearsTime(each, 52 * WEEK);
    each.lacks(WARNING);
  }
});

test("and again if they part anew", () => {
  const phone = new TestPhone();
  for (const ahead of [-WEEK, 0, -WEEK]) {
    phone.tap("elsewhere", {}, 7000);
    hearsTime(phone, ahead);
  }
  phone.says(WARNING);
});

/** What it sends of a deal, after an hour in which its clock was set on by so much. */
function dealSent(change, uptime = HOUR) {
  const phone = new TestPhone(gameOf(G));
  hearsTime(phone);
  phone.tap("again", { uptime: 0 }, 60000);
  phone.hear({ type: "answered", call: phone.calls[0], answer: null }, 0);
  phone.hear({ type: "tick", uptime }, HOUR + change);
  const { ago, since_heard, steady, set_back } = phone.calls[1].body;
  return [ago * 1000, since_heard, steady, !!set_back];
}

test("a deal says how far its clock can be trusted", () => {
  assert.deepEqual(dealSent(0), [HOUR, 60, true, false]);
  assert.deepEqual(dealSent(WEEK), [HOUR + WEEK, 60, false, false]);
  assert.deepEqual(dealSent(-WEEK), [HOUR - WEEK, 60, false, true]);
  // After a sleep or a reload.
  assert.deepEqual(dealSent(0, 5000), [HOUR, 60, false, false]);
});

test("one answer dates a night's games", () => {
  const phone = new TestPhone(gameOf(G));
  phone.press("Play again");
  phone.play(G);
  phone.tap("again", {}, HOUR);
  const nights = ["11", "18"].map((day) => ({
    date: `2026-09-${day}`,
    at: `2026-09-${day}T19:00:00Z`,
  }));
  for (let deals = 0; deals < 2; deals++) phone.reply({ detail: "Which night?", nights }, 409);
  phone.says("Which night?");
  phone.press("11 September 2026");
  const deals = phone.state.outbox.filter(({ kind }) => kind === "deal");
  assert.deepEqual(
    deals.map(({ playedAt, doubt }) => [playedAt.slice(0, 16), doubt]),
    [
      ["2026-09-11T19:00", undefined],
      ["2026-09-11T20:00", undefined],
    ],
  );
  assert.equal(phone.calls.at(-1).body.played_at, nights[0].at);
});

test("a saved sheet is dated by the server's clock, unless the phone's has gone back since", () => {
  const clocks = { server: 2 * WEEK, phone: 3 * WEEK };
  assert.equal(likelyTime({ clocks, dealtAt: 3 * WEEK + HOUR }), 2 * WEEK + HOUR);
  assert.equal(likelyTime({ clocks, dealtAt: 2 * WEEK + HOUR }), 2 * WEEK + HOUR);
});

test("the notice goes when the clock is put right", () => {
  const phone = new TestPhone();
  hearsTime(phone, 52 * WEEK);
  assert.ok(phone.text.includes(WARNING));
  hearsTime(phone);
  phone.lacks(WARNING);
});
