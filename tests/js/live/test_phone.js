// A phone for the step's tests. Its server is the test, which says what the server has.
import "../blank_page.js";
import assert from "node:assert/strict";
import { withOwnGames } from "../../../static/js/night/tonight.js";
import { placeAt } from "../../../static/js/live/page.js";
import { overlay } from "../../../static/js/live/outbox/overlay.js";
import { review } from "../../../static/js/rules/corrections.js";
import { isOver, newRound, waitingFor } from "../../../static/js/rules/sheet.js";
import { choicesFor } from "../../../static/js/live/state/answers.js";
import { blankClub, blankNight } from "../../../static/js/live/state/club.js";
import { watchedGames } from "../../../static/js/live/state/following.js";
import { modeOf } from "../../../static/js/live/state/modes.js";
import { openScreen } from "../../../static/js/live/state/state.js";
import { step } from "../../../static/js/live/state/step.js";
import { screenFor } from "../../../static/js/live/view/screen.js";
import { tvScreen } from "../../../static/js/live/view/tv.js";
import { CREATURES } from "../../../static/js/rules/faces.js";

export const [ANN, BOB, CY, DEE] = [1, 2, 3, 4];
export const NAMES = ["Ann", "Bob", "Cy", "Dee"];
// As in tests/table.py: `|` parts the seats still in, and `/` the rounds. Dee, Cy and Bob are eaten.
export const G1 = "2S 3S 4S | 3H 5H 6H | 4D 5D 7D | 8C 9C KC";
export const G2 = `${G1} / 2H 6S 7S | 3D 8H 9H | 10D JD QD`;
export const G = `${G2} / 4H 5S 6D | 2C 7C 10C`;
export const LONG_AGO = "2020-03-06T19:00:00Z";

export const TONIGHT = "2026-09-18";

/** From a list, or a text such as "Ann Bob 3". A number is a guest's. */
export const people = (names) =>
  (Array.isArray(names) ? names : (names.match(/\S+/g) ?? [])).map((id) =>
    Number(id) ? { id, name: `Player ${id}`, guest: Number(id) } : { id, name: id, ...faceOf(id) },
  );

const faceOf = (name) =>
  NAMES.includes(name) && {
    creature: CREATURES[NAMES.indexOf(name)],
    colour: NAMES.indexOf(name) + 1,
  };

const handsIn = (text) =>
  text
    .split(/[|/]/)
    .map((hand) => hand.trim())
    .filter(Boolean);

/** A game as the server sends it. */
export function gameOf(text = "", fields = {}) {
  let game = {
    id: "first",
    serial: 1,
    version: 1,
    playedAt: `${TONIGHT}T19:00:00Z`,
    next: null,
    players: people(NAMES),
    rules: { deal: "classic", jokers: false, ties: "high-card" },
    dealer: 1,
    abandoned: false,
    rounds: [newRound((fields.players ?? NAMES).map((_, index) => index + 1))],
    changed: {},
    ...fields,
  };
  for (const hand of handsIn(text))
    game = withHand(game, game.rounds.length, waitingFor(game.rounds.at(-1))[0], hand);
  return game;
}

/** Tonight's game of that number. Played as G, it is won by its first seat. */
export function dealt(serial, names, text = "", fields = {}) {
  return gameOf(text, { id: `game-${serial}`, serial, players: people(names), ...fields });
}

/** The game after another phone has changed a hand. Null takes it back. */
export function withHand(game, round, seat, text) {
  const { sheet } = review(game, [{ round, seat, cards: text && text.split(" ") }], "replay");
  const version = game.version + 1;
  return { ...sheet, version, changed: { ...game.changed, [`${round}-${seat}`]: version } };
}

/** A night as the server sends it. */
export function nightOf(fields = {}, games = []) {
  const night = { ...blankNight(), date: TONIGHT, since: `${TONIGHT}T06:00:00Z`, ...fields };
  return withOwnGames(night, games);
}

/**
 * The club as the server sends it after these games, and with those `waiting` here too.
 * A game is no table once any of its players sits in a later one, or if it still runs, most do.
 */
export function clubOf(games = [], { waiting = "", night, ...fields } = {}) {
  const played = games.filter((game) => !game.abandoned && game.playedAt > TONIGHT);
  const idsIn = (game) => game.players.map(({ id }) => id);
  const ids = [...new Set([...people(waiting).map(({ id }) => id), ...played.flatMap(idsIn)])];
  const here = ids.filter((id) => !fields.gone?.includes(id));
  const standing = played.filter((game, index) => {
    const later = played.slice(index + 1).flatMap(idsIn);
    const moved = idsIn(game).filter((id) => later.includes(id));
    return !game.next && moved.length <= (isOver(game) ? 0 : game.players.length / 2);
  });
  return {
    ...blankClub(),
    night: nightOf(night, played),
    latest: Math.max(0, ...games.map(({ serial }) => serial)),
    tables: standing.map((game, index) => ({
      number: index + 1,
      played: played.filter((each) => idsIn(each).includes(idsIn(game)[0])).length,
      game: game.id,
      serial: game.serial,
      players: idsIn(game),
      running: !isOver(game),
      together: !!game.together,
    })),
    here: people(here),
    seatings: played.map((game) => idsIn(game).map((id) => here.indexOf(id))),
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
  now = Date.parse(`${TONIGHT}T20:00:00Z`);
  calls = [];
  isWide = false;
  hasWorker = false;

  /** `phones` are the players who have one. `games` and `evening` are for `clubOf`. */
  constructor(game = gameOf(), options = {}) {
    const { me = null, isOwner = false, kept, games = game ? [game] : [], ...evening } = options;
    const club = clubOf(games, { phones: me ? [me] : [], ...evening });
    this.state = openScreen({ me, isOwner, club, game }, kept);
    this.hear({ type: "tick" });
    this.streams(games);
  }

  hear(event, after = 500) {
    this.now += after;
    const { state, requests } = step(this.state, { at: this.now, luck: 0.5, ...event });
    this.state = state;
    this.calls.push(...requests);
  }

  tap(type, fields = {}, after = 750) {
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

  /** The server sends the club as it is after these games. */
  learns(games, evening = {}, after = 500) {
    const club = clubOf(games, { phones: this.state.club.phones, ...evening });
    this.hear({ type: "club", club }, after);
    this.streams(games);
  }

  /** The stream brings those of the games that the phone asks for. */
  streams(games) {
    const isDue = (game) =>
      watchedGames(this.state).includes(game.id) &&
      JSON.stringify(game) !== JSON.stringify(this.state.games[game.id]);
    for (const game of [...games, ...games]) if (isDue(game)) this.hear({ type: "game", game }, 1);
  }

  /** Another phone deals the rematch of the first game, which is "second". */
  followsRematch(after) {
    const first = { ...this.state.games.first, next: "second" };
    this.learns([first, gameOf("", { id: "second", serial: 2 })], {}, after);
  }

  /** Opens one of the live page's addresses. */
  opens(path) {
    this.tap("open", { place: placeAt(path, TONIGHT) });
  }

  goesOffline() {
    this.hear({ type: "link", linked: false });
  }

  /** Taps each button or link by the first words of its name. */
  press(...names) {
    for (const name of names) {
      const { tap, href } = this.control(name).attributes;
      if (tap) this.tap(tap.type ?? "elsewhere", tap);
      else this.opens(href);
    }
  }

  /** Gives a new value to the field with this label. */
  fills(label, value) {
    const fields = [...this.all("input"), ...this.all("select")].map((each) => each.attributes);
    const field = fields.find((each) => (each["aria-label"] ?? each.name) === label);
    assert.ok(field, `No field “${label}” on the screen: ${this.text}`);
    this.hear({ ...field.input, value });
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

  lacks(...texts) {
    for (const text of texts) assert.ok(!this.text.includes(text), `“${text}” in: ${this.text}`);
  }

  /** The server answers the latest call. */
  reply(data, status = 200) {
    this.hear({ type: "answered", call: this.calls.at(-1), answer: { status, data } });
  }

  /** The server stores each hand as it was sent, until the phone has no more of them to send. */
  saveAll() {
    while (this.state.sending?.kind === "move") {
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
    if (this.state.view === "tv") {
      const { title, show, side } = tvScreen(this.state, () => ({}));
      return [...title, ...show, ...side];
    }
    const around = {
      odds: () => ({}),
      invitation: () => null,
      isStored: true,
      isWide: this.isWide,
      hasWorker: this.hasWorker,
    };
    const { heading, main } = screenFor(this.state, around);
    return [...heading, ...(main ?? [])];
  }

  get text() {
    return this.#screen.map(textOf).join(" ");
  }

  get sheet() {
    return overlay(this.state).sheet;
  }

  /** Who sits in the game on show. */
  get seated() {
    return this.sheet.players.map(({ name, guest }) => guest ?? name).join(" ");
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
