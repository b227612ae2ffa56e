// An evening in which the host goes back to backups, and the phones' clocks are set by a week.
//
// People accept what a phone offers, and enter again only what the game on the table lacks. So an
// earlier game ends whole only if no hand of it has gone without a word.
import { covers, dealGame, rankAlone } from "./cards.js";
import { Oracle, heldIn, turnsOf } from "./oracle.js";
import { truthfulChoice } from "./questions.js";
import { screenOf } from "./sight.js";
import { Thumb } from "./thumb.js";

const GAMES = 4;
const RULES = { deal: "reshuffle", jokers: false, ties: "ask" };
const HOUR_MS = 3600 * 1000;
const WEEK_MS = 7 * 24 * HOUR_MS;

export class RestoreOracle extends Oracle {
  hasLostAGame = true;
  /** By id, as the server has them now. */
  sheets = new Map();
  /** The games in which a person has agreed to replace a hand. */
  agreed = new Set();
  /** The turns whose real hand has been stored at some time. */
  onceStored = new Set();
  deletedGames = new Set();

  refused(address, status, text) {
    if (![409, 422].includes(status)) super.refused(address, status, text);
  }

  dealt(key, id) {
    this.nameGame(id, this.numberOf(key));
  }

  deleted(id) {
    this.sheets.delete(id);
  }

  restored() {
    this.sheets.clear();
  }

  stored(sheet) {
    const game = this.numberOf(sheet.id);
    const before = this.sheets.get(sheet.id);
    this.sheets.set(sheet.id, sheet);
    this.tell(null, `has game ${game} as ${sheet.id}, at version ${sheet.version}`);
    if (this.deletedGames.has(game)) this.fail(`Game ${game} was deleted, and has come back.`);
    if ([...this.sheets.keys()].filter((id) => this.numberOf(id) === game).length > 1)
      this.fail(`Game ${game} is stored twice.`);
    if (Math.abs(Date.parse(sheet.playedAt) - this.games[game].dealtAt) > 2 * HOUR_MS)
      this.fail(`Game ${game} is dated ${sheet.playedAt}.`);
    for (const turn of turnsOf(sheet, game)) {
      const cards = heldIn(sheet, turn);
      if (this.isTrue(turn, cards)) this.onceStored.add(JSON.stringify(turn));
      else if (cards && !heldIn(before, turn)) this.count("other histories");
    }
    for (const turn of before ? turnsOf(before, game) : []) {
      const was = heldIn(before, turn);
      if (was && !covers(heldIn(sheet, turn), was) && !this.agreed.has(game))
        this.fail(`${was} left game ${game} unasked.`);
    }
  }

  sheetOf(game) {
    return [...this.sheets.values()].find(({ id }) => this.numberOf(id) === game);
  }
}

export function* playRestores(evening) {
  const { games, chance, clock, oracle, server, weather } = evening;
  const size = chance.between(2, 4);
  const owners = Array.from({ length: chance.between(1, 3) }, () => 0);
  games.push({ rules: RULES, rounds: dealGame(size, RULES, chance), dealtAt: clock.now, laid: 0 });
  const first = server.seat({ size, owners, rules: RULES });
  const keepers = owners.map(() => new Keeper(evening));
  const tv = evening.addPhone();
  server.admitTv(tv.number);
  const openAll = () => {
    for (const { phone } of keepers) phone.open(`/games/${first}`);
    tv.open(`/clubs/${server.clubId}/tv?live=1`);
  };
  server.backUp();
  openAll();
  for (const keeper of keepers) clock.start(keeper.live());

  const endsAway = chance.happens(0.4);
  const isWrongAWhile = chance.happens(0.5);
  const [host] = keepers;
  for (let number = 0; number < GAMES; number++) {
    const isAway = endsAway && number === GAMES - 1;
    if (isAway) {
      yield* settle(evening, keepers);
      for (const { phone } of keepers.slice(1)) phone.close();
      // The weather would reload the page, which needs the server.
      host.phone.network.outages++;
      if (isWrongAWhile) host.phone.skew -= WEEK_MS;
    }
    const present = isAway ? [host] : keepers;
    if (number) yield* deal(evening, present, size);
    const game = games[number];
    for (; game.laid < game.rounds.length; ) {
      game.laid++;
      if (!isAway && keepers.length > 1 && chance.happens(0.2)) yield* partWays(evening, keepers);
      for (let turns = 0; turns < 2; turns++) {
        yield chance.between(3000, 15000);
        if (!isAway) meddle(evening, keepers);
      }
      yield* evening.until(`round ${game.laid} of game ${number} was on a phone`, () =>
        present.some((keeper) => keeper.hasAllOf(number)),
      );
    }
  }
  if (endsAway) {
    oracle.count("games held while a clock is set");
    host.phone.skew += isWrongAWhile ? WEEK_MS : chance.oneOf([-WEEK_MS, WEEK_MS]);
    weather.badness = 0;
    yield chance.between(0, 4000);
    for (const phone of evening.phones) phone.close();
    yield chance.oneOf([HOUR_MS, 24 * HOUR_MS, WEEK_MS + 24 * HOUR_MS]);
    host.phone.network.outages--;
    openAll();
  } else restore(evening);

  yield* settle(evening, keepers);
  for (const game of games.keys()) {
    if (!oracle.deletedGames.has(game) && !oracle.isFinished(game, oracle.sheetOf(game) ?? null))
      oracle.fail(`Game ${game} has lost hands, and no phone offers them.`);
    oracle.count("games");
  }
}

/** Until every phone has been open for a while, with nothing to send or ask. */
function* settle(evening, keepers) {
  const { clock, weather } = evening;
  const { badness } = weather;
  weather.badness = 0;
  let busyAt = clock.now;
  yield* evening.until("every phone was at rest", () => {
    if (!keepers.every((keeper) => keeper.isAtRest)) busyAt = clock.now;
    return clock.now - busyAt > 45000;
  });
  weather.badness = badness;
}

function* deal(evening, keepers, size) {
  const { games, chance, clock, oracle } = evening;
  const last = games.length - 1;
  yield 75000;
  for (;;) {
    const isReady = (keeper) => keeper.hasAllOf(last) && screenOf(keeper.phone.page) === "over";
    yield* evening.until(`game ${last + 1} was dealt`, () => keepers.some(isReady));
    const { phone, thumb } = chance.oneOf(keepers.filter(isReady));
    thumb.page = phone.page;
    yield* thumb.tap(thumb.saying("Play again"), { mayBounce: false });
    if (oracle.numberOf(phone.state.showing) === last + 1) break;
    yield 1000;
  }
  games.push({ rules: RULES, rounds: dealGame(size, RULES, chance), dealtAt: clock.now, laid: 0 });
}

/** One phone stores hands that the others miss, and is itself away when the server loses them. */
function* partWays(evening, keepers) {
  const { chance, server } = evening;
  const [lone, ...others] = chance.shuffled(keepers).map(({ phone }) => phone);
  server.backUp();
  for (const phone of others) putAway(evening, phone, 25000);
  yield 15000;
  lone.network.cutOff(chance.between(30000, 60000));
  yield 5000;
  restore(evening);
}

function putAway({ clock, oracle }, phone, duration) {
  if (!phone.page) return;
  oracle.count("phones closed");
  const { address, history } = phone.page;
  phone.close();
  clock.after(duration, () => phone.open(address, history.state));
}

function meddle(evening, keepers) {
  const { chance, games, oracle, server } = evening;
  const { phone } = chance.oneOf(keepers);
  if (chance.happens(0.15)) server.backUp();
  if (chance.happens(0.2)) restore(evening);
  if (chance.happens(0.1)) {
    oracle.count("clocks set");
    phone.skew = phone.skew ? 0 : chance.oneOf([-WEEK_MS, WEEK_MS]);
    oracle.tell(phone.number, `has its clock ${phone.skew / WEEK_MS} weeks ahead`);
  }
  if (chance.happens(0.1)) putAway(evening, phone, chance.between(10000, 200000));
  const old = games.length > 2 && oracle.sheetOf(0);
  const isSettled = old && keepers.every((keeper) => keeper.isAtRest);
  if (isSettled && oracle.isFinished(0, old) && chance.happens(0.2)) {
    oracle.count("games deleted");
    server.deleteGame(old.id);
    oracle.deletedGames.add(0);
    server.backUp();
  }
}

function restore({ chance, oracle, phones, server }) {
  oracle.count("restores");
  oracle.tell(null, "is restored");
  oracle.restored();
  // At times it is so quick that answers from before it are still on their way.
  const downFor = chance.oneOf([0, 5000, 30000]);
  server.restore();
  if (downFor) for (const { network } of phones) network.cutOff(downFor);
}

/** Someone with a phone, who answers its questions and enters what the table's game lacks. */
class Keeper {
  constructor(evening) {
    const phone = evening.addPhone();
    Object.assign(this, evening, { phone, thumb: new Thumb(evening, phone) });
  }

  get isAtRest() {
    const { phone } = this;
    const isIdle = phone.hasSentAll && !phone.state.lost.length && !this.#nextStep();
    return isIdle && phone.state.linked && phone.network.isClear;
  }

  hasAllOf(game) {
    const { phone, oracle } = this;
    const isOnIt = !!phone.page && oracle.numberOf(phone.state.showing) === game;
    return isOnIt && !phone.state.lost.length && oracle.isFinished(game, phone.sheet);
  }

  *live() {
    const { phone, thumb, chance } = this;
    for (;;) {
      yield chance.between(1000, 8000);
      thumb.page = phone.page;
      if (!phone.page) continue;
      const { question } = phone.page.inside.modeOf(phone.state);
      if (screenOf(phone.page) === "lost") yield* this.#accept();
      else if (question) yield* this.#answer(question);
      else yield* this.#enter();
    }
  }

  *#accept() {
    const { phone, thumb, oracle } = this;
    const { lost, seen } = phone.state;
    if (lost.length > 1) oracle.count("offers of several games");
    oracle.count(lost.every(({ id }) => id in seen) ? "offers of hands" : "offers of whole games");
    yield* thumb.tap(thumb.saying("Send again"));
  }

  *#answer(question) {
    const { phone, thumb, oracle, games } = this;
    const { problem, request } = question;
    const game = oracle.numberOf(request.game);
    const buttons = thumb.all("#notice button");
    const choices = buttons.map((button) => thumb.meaningOf(button).choice ?? {});
    oracle.count(`questions: ${problem.nights ? "night" : problem.tag}`);
    oracle.tell(phone.number, `reads "${thumb.find("[role=alert]").textContent}"`);
    let choice;
    if (problem.nights) {
      const night = new Date(games[game].dealtAt).toISOString().slice(0, 10);
      choice =
        choices.find(({ date }) => date === night) ?? oracle.fail(`${night} is not offered.`);
    } else if (problem.tag === "refused") {
      const wanted = oracle.deletedGames.has(game) ? "discard" : "as-new";
      choice = choices.find(({ tag }) => tag === wanted);
    } else if (problem.tag === "unplayed") {
      // Another phone may be about to send what the round lacks.
      if (game < games.length - 1) return;
      if (this.#nextStep()) return yield* this.#enter(buttons[0]);
    } else choice = truthfulChoice(oracle, game, question, choices);
    if (["insist", "agree"].includes(choice?.tag)) oracle.agreed.add(game);
    yield* thumb.tap(buttons[choices.indexOf(choice)], { mayBounce: false });
  }

  /** What the table's game lacks on this phone: a hand, or the choice in a tie. */
  #nextStep() {
    const { phone, oracle, games } = this;
    const game = oracle.numberOf(phone.state.showing);
    if (game !== games.length - 1) return null;
    const { rounds } = phone.sheet;
    const [round, { seats, hands, tied, eaten }] = [rounds.length, rounds.at(-1)];
    const real = games[game].rounds[round - 1];
    if (eaten || round > games[game].laid || String(seats) !== String(real.seats)) return null;
    if (tied.length) return tied.includes(real.eaten) ? { eaten: real.eaten } : null;
    return { turn: { game, round, seat: seats.find((seat) => !hands[seat]) } };
  }

  *#enter(firstButton) {
    const { phone, thumb, chance, oracle } = this;
    const { turn, eaten } = this.#nextStep() ?? {};
    const tap = (button) => thumb.tap(button, { mayBounce: false });
    if (!turn && !eaten) return;
    if (firstButton) yield* tap(firstButton);
    if (eaten) return yield* tap(thumb.buttonFor((meaning) => meaning.eaten === eaten));
    if (screenOf(phone.page) === "result") return yield* tap(thumb.find(".actions .primary"));
    if (phone.state.aim?.seat !== turn.seat || screenOf(phone.page) !== "entering")
      yield* tap(thumb.find(`#seat-${turn.seat}`));
    if (screenOf(phone.page) !== "entering" || phone.state.aim.seat !== turn.seat) return;
    let cards = oracle.realCards(turn);
    // Entered again from memory, a hand can come out otherwise than it is on another phone.
    if (oracle.onceStored.has(JSON.stringify(turn)) && chance.happens(0.7))
      cards = [...cards.slice(1), this.#cardLike(turn) ?? cards[0]];
    for (const card of cards) yield* tap(thumb.find(`[data-card="${card}"]`));
  }

  /** Another of its first card's rank, if one is free. The round has the same result with that. */
  #cardLike(turn) {
    const [card, ...rest] = this.oracle.realCards(turn);
    const laid = [card, ...rest, ...this.oracle.laidBeside(turn)];
    return [..."SHDC"].map((suit) => rankAlone(card) + suit).find((each) => !laid.includes(each));
  }
}
