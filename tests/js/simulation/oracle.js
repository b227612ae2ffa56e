// Judges what the server stores against the real cards and what people did. It never asks the step.
import { covers } from "./cards.js";

export const LATEST_COPY_MS = 40000;

const keyOf = ({ game, round, seat }) => `game ${game}, round ${round}, seat ${seat}`;

export const heldIn = (sheet, { round, seat }) => sheet?.rounds[round - 1]?.hands[seat];

export function turnsOf(sheet, game) {
  return sheet.rounds.flatMap(({ seats }, index) =>
    seats.map((seat) => ({ game, round: index + 1, seat })),
  );
}

export class Oracle {
  /** By a game's id, on a phone or on the server: which of the evening's games it is. */
  #numbers = new Map();
  #dealtAt = [];
  #storedIds = [];
  #storedSheets = [];
  #typos = [];
  /** Hands that were tapped, and have been neither stored, nor asked about, nor taken back. */
  #owed = [];
  #mayBeStruck = new Set();
  #story = [];

  constructor({ plan, clock }, counts) {
    Object.assign(this, { plan, clock, counts });
  }

  count(what) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  trace(phone, event) {
    this.#story.push({ at: this.clock.now, phone: phone.number, event, state: phone.state });
  }

  /** The evening so far, a line for each event on a phone. */
  story() {
    const name = (id) =>
      this.#numbers.has(id) ? `${id.startsWith("new-") ? "own" : ""}#${this.numberOf(id)}` : id;
    const briefly = (key, value) => {
      if (["spot", "player", "players", "club", "rules", "terms", "id"].includes(key))
        return undefined;
      return value?.version ? `${name(value.id)} v${value.version}` : name(value);
    };
    return this.#story.map(({ at, phone, event, state: { showing, aim, outbox } }) => {
      const time = new Date(at).toISOString().slice(14, 23);
      const after = `${name(showing)} ${aim ? `${aim.round}-${aim.seat}` : "-"}, ${outbox.length} unsent`;
      return `${time} phone ${phone} ${JSON.stringify(event, briefly).replaceAll('"', "")} => ${after}`;
    });
  }

  fail(reason) {
    throw new Error(reason);
  }

  numberOf(id) {
    return this.#numbers.get(id);
  }

  idOf(number) {
    return this.#storedIds[number];
  }

  nameGame(id, number) {
    if (this.#numbers.has(id)) return;
    this.#numbers.set(id, number);
    this.#dealtAt[number] ??= [];
    if (id.startsWith("new-") || !number) this.#dealtAt[number].push(this.clock.now);
    if (!id.startsWith("new-")) this.#storedIds[number] = id;
  }

  realCards({ game, round, seat }) {
    return this.plan.games[game][round - 1]?.hands[seat];
  }

  isTrue(turn, cards) {
    return covers(this.realCards(turn), cards);
  }

  mistype(turn, cards) {
    this.#typos.push({ key: keyOf(turn), cards });
  }

  /** A person has tapped a whole hand for this turn. `before` is what was stored when they began. */
  put(phone, turn, cards, before) {
    this.count("hands");
    const isThere = covers(before, cards) || covers(this.storedAt(turn), cards);
    if (!isThere) this.#owed.push({ phone, turn, cards });
  }

  storedAt(turn) {
    return heldIn(this.#storedSheets[turn.game], turn);
  }

  /** These cards were in front of their person, who was asked about them or took them back. */
  release(phone, cards) {
    this.#owed = this.#owed.filter((owed) => owed.phone !== phone || !covers(cards, owed.cards));
  }

  agreeToStrike(turn) {
    this.#mayBeStruck.add(keyOf(turn));
  }

  dealt(key, id) {
    const number = this.numberOf(key);
    if ((this.#storedIds[number] ?? id) !== id) this.fail(`Game ${number} is stored twice.`);
    this.nameGame(id, number);
  }

  stored(before, sheet) {
    const game = this.numberOf(sheet.id);
    this.#storedSheets[game] = sheet;
    for (const turn of turnsOf(sheet, game)) {
      const cards = heldIn(sheet, turn);
      const isTypo = this.#typos.some(
        (typo) => typo.key === keyOf(turn) && covers(typo.cards, cards),
      );
      if (cards && !isTypo && !this.isTrue(turn, cards))
        this.fail(`Nobody put ${cards} in ${keyOf(turn)}.`);
    }
    for (const turn of before ? turnsOf(before, game) : []) {
      const was = heldIn(before, turn);
      const isLost = this.isTrue(turn, was) && !covers(heldIn(sheet, turn), was);
      if (isLost && !this.#mayBeStruck.has(keyOf(turn)))
        this.fail(`${was} left ${keyOf(turn)} unasked.`);
    }
    this.#owed = this.#owed.filter(({ turn, cards }) => !covers(this.storedAt(turn), cards));
  }

  isFinished(game) {
    const sheet = this.#storedSheets[game];
    const isRight = ({ hands, eaten }, index) =>
      sheet?.rounds[index]?.eaten === eaten &&
      Object.keys(hands).every((seat) => covers(hands[seat], sheet.rounds[index].hands[seat]));
    return this.plan.games[game].every(isRight);
  }

  /** `stored` is every game in the database: its id and when it was played, the oldest first. */
  closeEvening(stored, phones, server) {
    for (const { phone, turn, cards } of this.#owed) {
      this.fail(
        `${cards}, tapped on phone ${phone} for ${keyOf(turn)}, was dropped without a word.`,
      );
    }
    const numbers = stored.map(({ id }) => this.numberOf(id));
    if (String(numbers) !== String([...this.plan.games.keys()]))
      this.fail(`The history has games ${numbers}.`);
    for (const [game, { played_at }] of stored.entries()) {
      const isOnTime = (dealtAt) =>
        Math.abs(Date.parse(played_at) - dealtAt) <= LATEST_COPY_MS + 2000;
      if (!this.#dealtAt[game].some(isOnTime)) this.fail(`Game ${game} is dated ${played_at}.`);
    }
    for (const phone of phones) {
      const { sheet } = phone.look();
      const [shown, kept] = [sheet, server.games.get(sheet.id)].map((each) =>
        JSON.stringify([each?.rules, each?.rounds]),
      );
      if (this.numberOf(sheet.id) !== numbers.at(-1))
        this.fail(`Phone ${phone.number} was left behind.`);
      if (shown !== kept)
        this.fail(`Phone ${phone.number} shows another sheet than the server has.`);
    }
    for (const game of numbers) {
      if (!this.isFinished(game)) this.fail(`Game ${game} is not stored as it was played.`);
      this.count("games");
    }
  }
}
