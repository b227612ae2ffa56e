// Someone with a phone, who glances at it, reads no label, and then taps without looking again.
import { covers, differences, rankAlone } from "./cards.js";
import { Habit, isSameTurn } from "./habit.js";
import { heldIn, turnsOf } from "./oracle.js";
import { hasKeys, markedIn, screenOf, shieldOn, tableOf, trayOf } from "./sight.js";
import { Thumb } from "./thumb.js";
import { truthfulChoice } from "./truthful.js";
import { mistyped } from "./typos.js";

export class Person {
  /** What they mean to enter: { game, round, seat, cards }. Without a seat, all that the game lacks. */
  tasks = [];
  /** Their typos, which they have yet to notice. */
  typos = 0;
  /** The whole hands that they have tapped: { turn, cards }. */
  #tapped = [];
  #waitingSince = null;

  constructor(evening, phone) {
    Object.assign(this, evening, { phone });
    this.thumb = new Thumb(evening, phone);
    this.habit = new Habit(this.plan, phone.number);
    this.longestLookAway = this.chance.oneOf([300, 1000, 2500]);
    this.patience = this.chance.oneOf([1000, 8000, 20000]);
    this.eagerness = this.chance.oneOf([0.1, 0.5, 1]);
  }

  get page() {
    return this.thumb.page;
  }

  /** They know which of the evening's games a table is, as they saw it dealt. */
  get game() {
    return this.oracle.numberOf(this.phone.state.showing);
  }

  *live() {
    for (;;) {
      yield this.chance.between(450, this.tasks.length ? 1200 : 4000);
      const { page, hasSentAll } = this.phone;
      if (page && !shieldOn(page) && (this.tasks.length || !hasSentAll)) yield* this.act();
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

  *act() {
    const table = this.glance();
    const screen = screenOf(this.page);
    if (screen === "refused")
      return yield* hasKeys(this.page) ? this.meetRefusal(this.refusedTurn()) : this.answer();
    if (["correcting", "cards"].includes(screen) || this.thumb.find(".calls"))
      return yield* this.cancel();
    const task = this.nextTask(table);
    if (!task) return;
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
      if (task.game !== this.game || !task.seat) return task.game < this.game;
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
    if (wrong) return yield* this.correct(table, wrong);
    if (table && amiss.length) {
      const turn = amiss.find((each) => isSameTurn(this.habit.expected, each)) ?? amiss[0];
      oracle.count("hands entered to catch up");
      return yield* this.enter(table, { ...turn, cards: oracle.realCards(turn), mends: true });
    }
    if (screenOf(this.page) !== "tied") return;
    oracle.count("tie-breaks");
    const { eaten } = this.plan.games[game][sheet.rounds.length - 1];
    yield* this.thumb.tap(this.thumb.buttonFor((meaning) => meaning.eaten === eaten));
  }

  *enter(table, task) {
    if (table.hands[task.seat]) return yield* this.correct(table, task);
    const isExpected = isSameTurn(this.habit.expected, task);
    const hasLeftovers = trayOf(this.page).length > 0;
    this.tell(`means ${task.round}-${task.seat}${isExpected ? ", and expects the pad there" : ""}`);
    yield* this.lookAway();
    if (!isExpected && !(yield* this.tapSeat(task))) return;
    if (isExpected ? hasLeftovers : trayOf(this.page).length)
      return yield* this.afterHand(task, yield* this.mendTray(task));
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
    const isTypo = !task.mends && oracle.mayMistype(task.game) && chance.happens(0.12);
    const cards = isTypo ? mistyped(task.cards, oracle.laidBeside(task), chance) : task.cards;
    if (isTypo) oracle.mistype(task, cards);
    const isWhole = yield* this.thumb.tapCards(cards, this.noting(task, cards));
    if (isWhole && isTypo && screenOf(this.page) !== "refused") {
      if (chance.happens(0.5)) return yield* this.takeBackTypo(task, cards);
      this.noticeLater(task);
    }
    yield* this.afterHand(task, isWhole);
  }

  /** Gives the function to call as the hand's last card is tapped. */
  noting(turn, cards) {
    const before = this.oracle.storedAt(turn);
    return () => {
      this.#tapped.push({ turn, cards });
      this.oracle.put(this.phone.number, turn, cards, before);
    };
  }

  /** If there are still keys, they go straight on to the neighbour's cards, or expect to later. */
  *afterHand(turn, isWhole) {
    const { habit, oracle, page } = this;
    if (!page.isOpen || !isWhole) return;
    if (screenOf(page) === "refused") {
      yield* this.pause();
      if (screenOf(page) === "refused" && hasKeys(page)) yield* this.meetRefusal(turn);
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

  /** They know a refused hand by its cards. */
  refusedTurn() {
    const tray = trayOf(this.page);
    const known = this.#tapped.findLast(({ cards }) => covers(cards, tray));
    return known?.turn ?? { ...this.question().request.hands.at(-1), game: this.game };
  }

  question() {
    return this.page.inside.modeOf(this.phone.state).question;
  }

  /** A red refusal, with the hand in the tray and the keys below it. */
  *meetRefusal(turn) {
    const { chance, oracle } = this;
    const tray = trayOf(this.page);
    const real = oracle.realCards(turn) ?? [];
    const { wrong, missing } = differences(tray, real);
    const asTapped = (cards) =>
      tray.every((card) => card === rankAlone(card)) ? cards.map(rankAlone) : cards;
    oracle.count("refusals");
    oracle.release(this.phone.number, tray);
    this.tell(`sees ${tray} refused for ${turn.round}-${turn.seat}`);
    // With nothing wrong in their own hand, they soon look for the older one.
    if (!real.length || (!wrong.length && chance.happens(0.7))) return yield* this.answer();

    this.habit.stayOn(turn);
    let cards = asTapped(real);
    if (wrong.includes(markedIn(this.page)) && chance.happens(0.4)) {
      oracle.count("refusals met with the right card");
      cards = asTapped(missing);
    } else if (chance.happens(0.5)) {
      oracle.count("refusals cleared");
      if (!(yield* this.clearRefusal())) return;
    } else oracle.count("refusals tapped over");
    const isWhole = yield* this.thumb.tapCards(cards, this.noting(turn, asTapped(real)));
    const pair = this.thumb.find("#notice button.pair");
    if (pair && covers(real, [...tray.filter((card) => card !== wrong[0]), ...cards])) {
      yield* this.pause();
      if (chance.happens(0.5)) yield* this.thumb.tap(pair);
    }
    yield* this.afterHand(turn, isWhole);
  }

  *clearRefusal() {
    const discard = this.thumb.buttonFor(({ choice }) => choice?.tag === "discard");
    if (discard && this.chance.happens(0.5)) return yield* this.thumb.tap(discard);
    for (let taps = 0; taps < 4 && trayOf(this.page).length; taps++) {
      if (!(yield* this.thumb.tap(this.thumb.find(".undo")))) return false;
      yield* this.pause();
    }
    return !trayOf(this.page).length;
  }

  noticeLater(task) {
    this.typos++;
    this.clock.after(this.chance.between(1000, 40000), () => {
      this.typos--;
      this.tasks.push({ ...task, mends: true });
    });
  }

  /** They see their typo on the screen, and tap Undo. */
  *takeBackTypo(task, cards) {
    this.habit.expected = null;
    this.tasks.unshift({ ...task, mends: true });
    yield this.chance.between(450, 3000);
    if (!this.page.isOpen || this.game !== task.game || trayOf(this.page).length) return;
    if (screenOf(this.page) === "refused" || !covers(cards, heldIn(this.phone.sheet, task))) return;
    this.oracle.count("undos");
    this.oracle.release(this.phone.number, cards);
    if (yield* this.thumb.tap(this.thumb.find(".undo"))) yield* this.tapAgain(task);
  }

  /** After taking a hand back, they tap its three cards into whatever keys there are. */
  *tapAgain(turn) {
    yield* this.pause();
    if (!this.page.isOpen) return;
    if (screenOf(this.page) === "refused" && !hasKeys(this.page)) {
      if ((yield* this.answer())?.tag !== "agree") return;
      yield* this.pause();
    }
    if (screenOf(this.page) !== "entering" || trayOf(this.page).length) return;
    this.habit.stayOn(turn);
    this.tell(`taps ${turn.round}-${turn.seat} again`);
    yield* this.tapHand({ ...turn, cards: this.oracle.realCards(turn), mends: true });
  }

  /** Opens a wrong hand, from its seat or from the list of all the cards. */
  *correct(table, turn) {
    const { thumb } = this;
    this.oracle.count("corrections");
    this.tell(`corrects ${turn.round}-${turn.seat}`);
    this.habit.expected = null;
    let hand = table?.round === turn.round && thumb.find(`#seat-${turn.seat}`);
    if (!hand) {
      if (!(yield* thumb.tap(thumb.find("#correct"), { mayBounce: false }))) return;
      yield* this.pause();
      hand = thumb.find(`#hand-${turn.round}-${turn.seat}`);
    }
    if (!(yield* thumb.tap(hand))) return;
    yield* this.pause();
    const takeBack = thumb.buttonFor(({ type }) => type === "take-back");
    const tray = trayOf(this.page);
    if (takeBack && !this.oracle.isTrue(turn, tray) && this.chance.happens(0.5)) {
      this.oracle.count("hands taken back");
      this.oracle.release(this.phone.number, tray);
      if (yield* thumb.tap(takeBack)) yield* this.tapAgain(turn);
    } else if (screenOf(this.page) === "correcting") yield* this.mendTray(turn);
  }

  /** With an eye on the tray: takes out what is wrong, and taps what is missing. */
  *mendTray(turn) {
    const { thumb, page, game } = this;
    const real = this.oracle.realCards(turn);
    const round = tableOf(page)?.round;
    this.oracle.count("trays mended");
    for (;;) {
      yield* this.pause();
      if (!page.isOpen || !hasKeys(page) || this.game !== game || tableOf(page)?.round !== round)
        return false;
      const tray = trayOf(page);
      const { wrong, missing } = differences(tray, real);
      if (!wrong.length) {
        if (!missing.length) return false;
        return yield* thumb.tapCards(missing, this.noting(turn, [...tray, ...missing]));
      }
      const slot = page.document.querySelectorAll("#slots .slot")[tray.indexOf(wrong[0])];
      if (!(yield* thumb.tap(slot))) return false;
    }
  }

  /** A question is the one thing that they read. Gives their choice, if they made one. */
  *answer() {
    const { game, oracle, thumb, phone } = this;
    const question = this.question();
    const { request, problem } = question;
    // The other phones may be about to send what the round lacks.
    if (problem.tag === "unplayed" && !this.hasWaitedEnough()) return;
    const buttons = [...this.page.document.querySelectorAll("#notice button")];
    const choices = buttons.map((button) => thumb.meaningOf(button).choice ?? {});
    const choice = truthfulChoice(oracle, game, question, choices);
    oracle.count(`questions: ${problem.tag}`);
    this.tell(`reads "${thumb.find("[role=alert]").textContent}"`);
    for (const { cards } of request.hands) oracle.release(phone.number, cards);
    if (choice?.tag === "agree") {
      const { struck } = problem.outcomes.find(({ terms }) => terms === choice.terms);
      for (const turn of struck) oracle.agreeToStrike({ game, ...turn });
    } else if (["insist", "move"].includes(choice?.tag) && problem.hand.cards) {
      oracle.put(phone.number, { game, ...(choice.turn ?? problem.hand) }, problem.hand.cards);
    }
    this.habit.expected = null;
    if (!(yield* thumb.tap(buttons[choices.indexOf(choice)]))) return;
    if (choice.tag === "another-hand") yield* this.mendFromList();
    if (choice.tag === "mend" || choice.tag === "enter")
      yield* this.mendTray({ game, ...choice.turn });
    return choice;
  }

  /** The list of all the cards is open, for them to find the older hand at fault. */
  *mendFromList() {
    yield* this.pause();
    const turn = this.page.isOpen && this.amiss().find((each) => heldIn(this.phone.sheet, each));
    if (turn && (yield* this.thumb.tap(this.thumb.find(`#hand-${turn.round}-${turn.seat}`))))
      yield* this.mendTray(turn);
  }

  /** The turns in which the phone's score sheet lacks the real hand. */
  amiss() {
    const { sheet } = this.phone;
    const isRight = (turn) => this.oracle.isTrue(turn, heldIn(sheet, turn));
    return turnsOf(sheet, this.game).filter((turn) => !isRight(turn));
  }

  tell(what) {
    this.oracle.tell(this.phone.number, what);
  }
}
