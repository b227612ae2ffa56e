// Judges what the server stores against the real cards and what people did.
import { covers } from "./cards.js";
import { LATEST_COPY_MS } from "./network.js";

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
  story = [];
  hasLostAGame = false;

  constructor({ games, people, clock }, counts) {
    Object.assign(this, { games, people, clock, counts });
  }

  count(what) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  /** Adds a line to the story, which is told if the evening fails. */
  tell(phone, what) {
    const time = new Date(this.clock.now).toISOString().slice(14, 23);
    this.story.push(`${time} ${phone === null ? "server " : `phone ${phone}`} ${what}`);
  }

  fail(reason) {
    throw new Error(reason);
  }

  refused(address, status, text) {
    // A late copy may be for a game that has been taken back since.
    if (status !== 404 || !this.hasLostAGame)
      this.fail(`The server refused a phone's ${address}: ${text}`);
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
    return this.games[game].rounds[round - 1]?.hands[seat];
  }

  realSeats({ game, round }) {
    return this.games[game].rounds[round - 1].seats;
  }

  /** The other cards of this round and, unless the deck is shuffled again, the ones before it. */
  laidBeside(turn) {
    const { rules, rounds } = this.games[turn.game];
    const first = rules.deal === "reshuffle" ? turn.round - 1 : 0;
    const hands = rounds.slice(first, turn.round).flatMap((round) => Object.values(round.hands));
    return hands.filter((hand) => hand !== this.realCards(turn)).flat();
  }

  isTrue(turn, cards) {
    return covers(this.realCards(turn), cards);
  }

  /** With two typos in one game, even a truthful person could be refused either mending. */
  mayMistype(game) {
    const earlier = this.#typos.filter(({ turn }) => turn.game === game);
    const isMended = ({ turn, cards }) =>
      this.isTrue(turn, this.storedAt(turn)) &&
      !covers(cards, this.storedAt(turn)) &&
      this.people.every(({ phone }) => phone.hasSentAll);
    return earlier.every(isMended);
  }

  mistype(turn, cards) {
    this.count("typos");
    this.#typos.push({ turn, cards });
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

  deleted(id) {
    const game = this.numberOf(id);
    if (Object.keys(this.#storedSheets[game].rounds[0].hands).length)
      this.fail(`Game ${game} was deleted with its hands.`);
    this.count("new games taken back");
    this.tell(null, `deletes game ${game}`);
    this.hasLostAGame = true;
    this.#storedIds[game] = this.#storedSheets[game] = undefined;
  }

  stored(sheet) {
    if (!this.#numbers.has(sheet.id)) this.#nameByPlayers(sheet);
    const game = this.numberOf(sheet.id);
    const before = this.#storedSheets[game];
    this.#storedSheets[game] = sheet;
    for (const turn of turnsOf(sheet, game)) {
      const cards = heldIn(sheet, turn);
      if (String(cards) !== String(heldIn(before, turn)))
        this.tell(null, `has ${cards ?? "nothing"} in ${keyOf(turn)}`);
      const isTypo = this.#typos.some(
        (typo) => keyOf(typo.turn) === keyOf(turn) && covers(typo.cards, cards),
      );
      if (cards && !isTypo && !this.isTrue(turn, cards))
        this.fail(`Silently wrong: ${cards} in ${keyOf(turn)}, ${this.#whose(cards)}.`);
    }
    for (const turn of before ? turnsOf(before, game) : []) {
      const was = heldIn(before, turn);
      const isLost = this.isTrue(turn, was) && !covers(heldIn(sheet, turn), was);
      if (isLost && !this.#mayBeStruck.has(keyOf(turn)))
        this.fail(`${was} left ${keyOf(turn)} unasked.`);
    }
    this.#owed = this.#owed.filter(({ turn, cards }) => !covers(this.storedAt(turn), cards));
  }

  /** One of several tables, which no phone has dealt by itself. */
  #nameByPlayers({ id, players }) {
    const names = String(players.map(({ name }) => name));
    const isIt = ({ labels }, game) => !this.idOf(game) && String(labels) === names;
    if (!this.games.some(isIt)) this.fail(`Nobody has dealt the stored game of ${names}.`);
    this.nameGame(id, this.games.findIndex(isIt));
  }

  #whose(cards) {
    const turns = this.games.flatMap(({ rounds }, game) =>
      rounds.flatMap(({ hands }, index) =>
        Object.keys(hands).map((seat) => ({ game, round: index + 1, seat })),
      ),
    );
    const laid = turns.find((turn) => this.isTrue(turn, cards));
    return laid ? `which was laid in ${keyOf(laid)}` : "which nobody laid";
  }

  /** Whether the sheet has all that has been `laid` of the game. */
  isFinished(game, sheet = this.#storedSheets[game]) {
    const { rounds, laid } = this.games[game];
    const isRight = ({ hands, eaten }, index) =>
      sheet?.rounds[index]?.eaten === eaten &&
      Object.keys(hands).every((seat) => covers(hands[seat], sheet.rounds[index].hands[seat]));
    return !!sheet && rounds.slice(0, laid).every(isRight);
  }

  /** `stored` holds the id of every game in the database, the oldest first. */
  closeEvening(stored) {
    for (const { phone, turn, cards } of this.#owed) {
      this.fail(
        `${cards}, tapped on phone ${phone} for ${keyOf(turn)}, was dropped without a word.`,
      );
    }
    const numbers = stored.map((id) => this.numberOf(id));
    if (String(numbers) !== String([...this.games.keys()]))
      this.fail(`The history has games ${numbers}.`);
    for (const game of numbers) {
      const { playedAt } = this.#storedSheets[game];
      const isOnTime = (dealtAt) =>
        Math.abs(Date.parse(playedAt) - dealtAt) <= LATEST_COPY_MS + 2000;
      if (!this.#dealtAt[game].some(isOnTime)) this.fail(`Game ${game} is dated ${playedAt}.`);
      if (!this.isFinished(game)) this.fail(`Game ${game} is not stored as it was played.`);
      this.count("games");
    }
  }

  expectOn({ number, sheet }, game) {
    const [shown, kept] = [sheet, this.#storedSheets[game]].map((each) =>
      JSON.stringify([each?.rules, each?.rounds]),
    );
    if (sheet.id !== this.idOf(game))
      this.fail(`Phone ${number} is on game ${this.numberOf(sheet.id)}, and not on game ${game}.`);
    if (shown !== kept) this.fail(`Phone ${number} shows another sheet than the server has.`);
  }
}
