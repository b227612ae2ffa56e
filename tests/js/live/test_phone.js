// A phone for the step's tests. Its server is the test, which says what the server has.
import assert from "node:assert/strict";
import { nightOnPhone } from "../../../static/js/night/game_screen.js";
import { overlay } from "../../../static/js/live/outbox/overlay.js";
import { review } from "../../../static/js/rules/corrections.js";
import { newRound, waitingFor } from "../../../static/js/rules/sheet.js";
import { choicesFor } from "../../../static/js/live/state/answers.js";
import { modeOf } from "../../../static/js/live/state/modes.js";
import { openTable } from "../../../static/js/live/state/state.js";
import { step } from "../../../static/js/live/state/step.js";
import { screenFor } from "../../../static/js/live/view/screen.js";

// Plurals go by the page's language.
globalThis.document = { documentElement: { lang: "en" } };

export const [ANN, BOB, CY, DEE] = [1, 2, 3, 4];
export const NAMES = ["Ann", "Bob", "Cy", "Dee"];
// As in tests/table.py: `|` parts the seats still in, and `/` the rounds. Dee, Cy and Bob are eaten.
export const G1 = "2S 3S 4S | 3H 5H 6H | 4D 5D 7D | 8C 9C KC";
export const G2 = `${G1} / 2H 6S 7S | 3D 8H 9H | 10D JD QD`;
export const G = `${G2} / 4H 5S 6D | 2C 7C 10C`;
export const LONG_AGO = "2020-03-06T19:00:00Z";

const handsIn = (text) =>
  text
    .split(/[|/]/)
    .map((hand) => hand.trim())
    .filter(Boolean);

/** A game as the server sends it. */
export function gameOf(text = "", fields = {}) {
  let game = {
    id: "first",
    version: 1,
    next: null,
    players: NAMES.map((name) => ({ id: name, name })),
    rules: { deal: "classic", jokers: false, ties: "high-card" },
    dealer: 1,
    abandoned: false,
    rounds: [newRound([ANN, BOB, CY, DEE])],
    changed: {},
    ...fields,
  };
  for (const hand of handsIn(text))
    game = withHand(game, game.rounds.length, waitingFor(game.rounds.at(-1))[0], hand);
  return game;
}

/** The game after another phone has changed a hand. Null takes it back. */
export function withHand(game, round, seat, text) {
  const { sheet } = review(game, [{ round, seat, cards: text && text.split(" ") }], "replay");
  const version = game.version + 1;
  return { ...sheet, version, changed: { ...game.changed, [`${round}-${seat}`]: version } };
}

/** A night as the server sends it. */
export function nightOf(fields = {}) {
  const score = { players: [], bestHand: null, bestCards: [], closestEscape: null, counted: {} };
  return {
    club: null,
    date: "2026-09-18",
    since: "2026-09-18T06:00:00Z",
    target: null,
    ended: false,
    ...score,
    ...fields,
  };
}

/** What a part of the screen reads, without the marks around names and after suits. */
export function textOf(part) {
  if (typeof part === "number") return String(part);
  if (typeof part === "string") return part.replace(/\u2068|\u2069|\ufe0e/g, "");
  return part ? part.children.map(textOf).join("") : "";
}

const elementsIn = (parts) =>
  parts.flatMap((part) => (part?.tag ? [part, ...elementsIn(part.children)] : []));

export class TestPhone {
  now = 1e12;
  calls = [];
  #night;

  /** `phones` are the players who have one. `evening` is more of the club, such as its `night`. */
  constructor(game = gameOf(), { me = null, phones = me ? [me] : [], kept, ...evening } = {}) {
    const club = {
      phones,
      waiting: [],
      latest: 1,
      invite: "",
      tables: [],
      night: nightOf(),
      ...evening,
    };
    this.state = openTable({ me, club, game }, kept);
    const page = { clubId: "club", club, urls: { nightPage: "/night", tables: "/tables" } };
    this.#night = nightOnPhone(page, this, (news) => this.hear(news));
    this.hear({ type: "tick" });
  }

  hear(event, after = 500) {
    this.now += after;
    const { state, requests } = step(this.state, { at: this.now, luck: 0.5, ...event });
    this.state = state;
    this.calls.push(...requests);
  }

  tap(type, fields = {}, after = 500) {
    this.hear({ type, spot: { x: 0, y: 0, at: this.now + after }, ...fields }, after);
  }

  /** Taps the cards, wherever the pad points. */
  keys(text) {
    for (const card of handsIn(text).flatMap((hand) => hand.split(" "))) this.tap("card", { card });
  }

  /** The same, going on from each round's result. */
  play(text) {
    for (const hand of handsIn(text)) {
      if (this.mode.tag === "result") this.tap("go-on");
      this.keys(hand);
    }
  }

  seat(round, seat) {
    this.tap("seat", { turn: { round, seat } });
  }

  sees(game) {
    this.hear({ type: "game", game });
  }

  /** The server sends these parts of the club anew. */
  learns(evening) {
    this.hear({ type: "club", club: { ...this.state.club, ...evening } });
  }

  /** Taps each button by the first words of its name. */
  press(...names) {
    for (const name of names) {
      const { tap } = this.control(name).attributes;
      if (tap.run) tap.run();
      this.tap(tap.type ?? "elsewhere", tap);
    }
  }

  control(name) {
    const nameOf = (each) => textOf(each.attributes["aria-label"] ?? each);
    const found = [...this.all("button"), ...this.all("a")].find((each) =>
      nameOf(each).startsWith(name),
    );
    assert.ok(found, `No “${name}” on the screen: ${this.text}`);
    return found;
  }

  /** The screen's elements with this tag or class. */
  all(name) {
    return elementsIn(this.#screen).filter(({ tag, attributes }) =>
      [tag, ...(attributes.class ?? "").split(" ")].includes(name),
    );
  }

  reads(name) {
    return this.all(name).map(textOf);
  }

  says(...texts) {
    for (const text of texts) assert.ok(this.text.includes(text), `No “${text}” in: ${this.text}`);
  }

  /** The server answers the latest call. */
  reply(data, status = 200) {
    this.hear({ type: "answered", call: this.calls.at(-1), answer: { status, data } });
  }

  /** The server stores each hand as it was sent, until the phone has no more to send. */
  saveAll() {
    while (this.state.sending) {
      const { game: id, body } = this.state.sending;
      const { hands, resolve, rounds } = body.move;
      const game = this.state.games[id];
      const sheet = rounds ? { ...game, rounds } : review(game, hands, resolve).sheet;
      const version = game.version + 1;
      const turns = (hands ?? []).map(({ round, seat }) => [`${round}-${seat}`, version]);
      const changed = { ...game.changed, ...Object.fromEntries(turns) };
      this.reply({ game: { ...sheet, version, changed }, saved: true });
    }
  }

  answer(tag, fields = {}) {
    const fits = (choice) =>
      Object.entries({ tag, ...fields }).every(([key, value]) => choice[key] === value);
    this.tap("answer", { id: this.mode.question.request.id, choice: this.choices.find(fits) });
  }

  get #screen() {
    const around = { night: this.#night, odds: () => ({}), isStored: true };
    const addresses = { club: "/club", seats: "/seats", seating: "/seating" };
    const { heading, main } = screenFor(this.state, { ...around, ...addresses });
    return [...heading, ...main];
  }

  get text() {
    return this.#screen.map(textOf).join(" ");
  }

  get sheet() {
    return overlay(this.state).sheet;
  }

  get mode() {
    return modeOf(this.state);
  }

  get question() {
    return this.mode.question?.problem.tag;
  }

  get choices() {
    return choicesFor(this.state, this.mode.question);
  }

  /** "2-4 5H (6H)": the round and seat that the keys are for, and its cards, a wrong one marked. */
  get tray() {
    const { draft, marked } = this.mode;
    if (!draft && !marked) return "no keys";
    const { round, seat, cards } = draft ?? marked.hand;
    const shown = cards.map((card, index) =>
      marked?.suspects.includes(index) ? `(${card})` : card,
    );
    return [`${round}-${seat}`, ...shown].join(" ");
  }

  /** The sheet on the screen, written as G is, with a dash for a hand that is missing. */
  get written() {
    const begun = this.sheet.rounds.filter(({ hands }) => Object.keys(hands).length);
    return begun
      .map(({ seats, hands }) => seats.map((seat) => hands[seat]?.join(" ") ?? "-").join(" | "))
      .join(" / ");
  }
}
