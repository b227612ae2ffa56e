// Someone with a phone, who glances at it, reads no label, and then taps without looking again.
import { rankAlone } from "./cards.js";
import { Habit, isSameTurn } from "./habit.js";
import { correct, mendTray, noticeLater, takeBackTypo } from "./mending.js";
import { heldIn, turnsOf } from "./oracle.js";
import { answer } from "./questions.js";
import { meetRefusal, refusedTurn } from "./refusals.js";
import { hasKeys, screenOf, shieldOn, tableOf, trayOf } from "./sight.js";
import { Thumb } from "./thumb.js";
import { mistyped } from "./typos.js";

export class Person {
  /** What they mean to enter: { game, round, seat, cards }. Without a seat, all that the game lacks. */
  tasks = [];
  /** What else they mean to do, in order. Each is a generator function, tried until it gives true. */
  errands = [];
  /** Their typos, which they have yet to notice. */
  typos = 0;
  /** The whole hands that they have tapped: { turn, cards }. */
  tapped = [];
  #waitingSince = null;

  constructor(evening, phone) {
    Object.assign(this, evening, { phone });
    this.thumb = new Thumb(evening, phone);
    this.habit = new Habit(this.games, phone.number);
    this.longestLookAway = this.chance.oneOf([300, 1000, 2500]);
    this.patience = this.chance.oneOf([1000, 8000, 20000]);
    this.eagerness = this.chance.oneOf([0.1, 0.5, 1]);
  }

  get page() {
    return this.thumb.page;
  }

  get isIdle() {
    return !this.tasks.length && !this.typos && !this.errands.length;
  }

  /** Whether their screen waits to be answered or closed. */
  get isAsked() {
    const { page } = this.phone;
    return !page || ["correcting", "cards", "guests"].includes(screenOf(page));
  }

  /** They know which of the evening's games a table is, as they saw it dealt. */
  get game() {
    return this.oracle.numberOf(this.phone.state?.showing);
  }

  *live() {
    for (;;) {
      yield this.chance.between(450, this.tasks.length + this.errands.length ? 1200 : 4000);
      const { page, hasSentAll } = this.phone;
      const isDue = this.tasks.length || !hasSentAll || (this.weather.isQuiet && this.isAsked);
      if (!page || !(isDue || this.errands.length) || shieldOn(page)) continue;
      const table = this.glance();
      const screen = screenOf(page);
      if (!this.errands.length || ["refused", "podium"].includes(screen)) yield* this.act(table);
      else if (yield* this.errands[0](this)) this.errands.shift();
    }
  }

  /** The seats, if the screen shows them. */
  glance() {
    const isReloaded = this.page && this.page !== this.phone.page;
    this.thumb.page = this.phone.page;
    const seen = tableOf(this.page);
    const table = seen && { ...seen, game: this.game };
    if (isReloaded) this.habit.seeNewPage(table);
    if (table) this.habit.seeTable(table, hasKeys(this.page));
    else if (["result", "over"].includes(screenOf(this.page))) this.habit.seeResult();
    return table;
  }

  *act(table) {
    const screen = screenOf(this.page);
    if (screen === "refused")
      return yield* hasKeys(this.page) ? meetRefusal(this, refusedTurn(this)) : answer(this);
    if (["correcting", "cards"].includes(screen) || this.thumb.find(".calls"))
      return yield* this.cancel();
    if (["podium", "guests"].includes(screen))
      return yield* this.thumb.tap(this.thumb.buttonFor(({ type }) => type === "close"));
    const task = this.nextTask(table);
    if (!task) return;
    // Where the dealer chose the seats, the others wait for their screens to follow.
    if (this.games[task.game].players && this.game !== task.game) return;
    if (screen === "result" || (screen === "over" && this.game < task.game))
      return yield* this.goOn();
    const isHere = table?.game === task.game && table.round === task.round;
    // They know who was really eaten.
    if (isHere && String(table.seats) === String(this.oracle.realSeats(task)))
      return yield* this.enter(table, task);
    if (screen === "tied" || task.mends || this.hasWaitedEnough()) yield* this.catchUp(table);
  }

  /** Drops what they see is done. Most often they take the hand that they think the pad is on. */
  nextTask(table) {
    const isDone = (task) => {
      if (task.game !== this.game || !task.seat)
        return task.game < this.game && !this.games[task.game].players;
      const isOnShow = table?.round === task.round;
      return this.oracle.isTrue(
        task,
        isOnShow ? table.hands[task.seat] : heldIn(this.phone.sheet, task),
      );
    };
    const left = this.tasks.filter((task) => !isDone(task));
    if (left.length < this.tasks.length) this.#waitingSince = null;
    this.tasks = left;
    const expected = left.find((task) => isSameTurn(this.habit.expected, task));
    return expected && this.chance.happens(0.85) ? expected : left[0];
  }

  hasWaitedEnough() {
    this.#waitingSince ??= this.clock.now;
    return this.clock.now - this.#waitingSince > this.patience;
  }

  *lookAway() {
    yield this.chance.between(100, this.longestLookAway);
  }

  *pause() {
    yield this.chance.between(450, 1000);
  }

  *goOn() {
    const main = this.thumb.find(".actions .primary");
    const isDeal = this.thumb.meaningOf(main).type === "again";
    yield* this.lookAway();
    if (!(yield* this.thumb.tap(main))) return;
    if (isDeal && this.phone.network.outages) this.oracle.count("games dealt with no server");
  }

  /** Taps `Play again` too soon, and then Undo. */
  *misdeal() {
    const { page } = this.phone;
    if (!page || screenOf(page) !== "over") return;
    this.glance();
    const { game, thumb } = this;
    if (!(yield* thumb.tap(thumb.buttonFor(({ type }) => type === "again")))) return;
    yield this.chance.between(450, 5000);
    if (page.isOpen && this.game > game) yield* thumb.tap(thumb.find(".undo"));
  }

  *cancel() {
    this.habit.expected = null;
    yield* this.thumb.tap(this.thumb.buttonFor(({ type }) => type === "cancel"));
  }

  /** The screen is behind the table: puts right the first thing that holds it up. */
  *catchUp(table) {
    const { game, oracle } = this;
    const { sheet } = this.phone;
    const amiss = this.amiss();
    const wrong = amiss.find((turn) => heldIn(sheet, turn));
    if (wrong) return yield* correct(this, table, wrong);
    if (table && amiss.length) {
      const turn = amiss.find((each) => isSameTurn(this.habit.expected, each)) ?? amiss[0];
      oracle.count("hands entered to catch up");
      return yield* this.enter(table, { ...turn, cards: oracle.realCards(turn), mends: true });
    }
    if (screenOf(this.page) !== "tied") return;
    oracle.count("tie-breaks");
    const { eaten } = this.games[game].rounds[sheet.rounds.length - 1];
    yield* this.thumb.tap(this.thumb.buttonFor((meaning) => meaning.eaten === eaten));
  }

  *enter(table, task) {
    if (table.hands[task.seat]) return yield* correct(this, table, task);
    const isExpected = isSameTurn(this.habit.expected, task);
    const hasLeftovers = trayOf(this.page).length > 0;
    this.tell(`means ${task.round}-${task.seat}${isExpected ? ", and expects the pad there" : ""}`);
    yield* this.lookAway();
    if (!isExpected && !(yield* this.tapSeat(task))) return;
    if (isExpected ? hasLeftovers : trayOf(this.page).length)
      return yield* this.afterHand(task, yield* mendTray(this, task));
    if (isExpected) this.oracle.count("hands tapped with no seat chosen");
    yield* this.tapHand(task);
  }

  *tapSeat(turn) {
    const button = this.thumb.find(`button.enter[data-seat="${turn.seat}"]`);
    const tile = this.thumb.find(`#seat-${turn.seat}`);
    this.habit.expected = null;
    if (!(yield* this.thumb.tap(button && this.chance.happens(0.7) ? button : tile))) return false;
    this.habit.stayOn(turn);
    return true;
  }

  *tapHand(task) {
    const { oracle, chance } = this;
    const mayMistype = !task.mends && oracle.mayMistype(task.game);
    const typo = mayMistype && mistyped(task.cards, oracle.laidBeside(task), chance);
    const cards = typo || task.cards;
    if (typo) oracle.mistype(task, cards);
    const isWhole = yield* this.thumb.tapCards(cards, this.noting(task, cards));
    if (isWhole && typo && screenOf(this.page) !== "refused") {
      if (chance.happens(0.5)) return yield* takeBackTypo(this, task, cards);
      noticeLater(this, task);
    }
    yield* this.afterHand(task, isWhole);
  }

  /** Gives the function to call as the hand's last card is tapped. */
  noting(turn, cards) {
    const before = this.oracle.storedAt(turn);
    return () => {
      this.tapped.push({ turn, cards });
      this.oracle.put(this.phone.number, turn, cards, before);
    };
  }

  /** If there are still keys, they go straight on to the neighbour's cards, or expect to later. */
  *afterHand(turn, isWhole) {
    const { habit, oracle, page } = this;
    if (!page.isOpen || !isWhole) return;
    if (screenOf(page) === "refused") {
      yield* this.pause();
      if (screenOf(page) === "refused" && hasKeys(page)) yield* meetRefusal(this, turn);
      return;
    }
    habit.moveOn(turn, oracle.realSeats(turn));
    if (!hasKeys(page)) habit.expected = null;
    const next = habit.expected;
    if (!next || trayOf(page).length) return;
    const task = this.tasks.find((each) => isSameTurn(each, next));
    if (!task && !this.chance.happens(this.eagerness)) return;
    oracle.count("neighbours' hands tapped straight on");
    this.tell(`goes straight on to ${next.round}-${next.seat}`);
    yield* this.pause();
    const real = oracle.realCards(next);
    const cards = this.chance.happens(0.3) ? real.map(rankAlone) : real;
    yield* this.tapHand(task ?? { ...next, cards });
  }

  /** The turns in which the phone's score sheet lacks the real hand. */
  amiss() {
    const { sheet } = this.phone;
    const { rounds, laid = Infinity } = this.games[this.game];
    const isRight = (turn) => this.oracle.isTrue(turn, heldIn(sheet, turn));
    const isDue = ({ round, seat }) => round <= laid && seat !== rounds[round - 1].left;
    return turnsOf(sheet, this.game).filter((turn) => isDue(turn) && !isRight(turn));
  }

  tell(what) {
    this.oracle.tell(this.phone.number, what);
  }
}
