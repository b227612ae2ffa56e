// Someone with a phone, who glances at it and then taps without looking again.
import { choicesFor } from "../../../static/js/table/state/answers.js";
import { mistyped, rankAlone } from "./cards.js";
import { heldIn, turnsOf } from "./oracle.js";
import { truthfulChoice } from "./truthful.js";

const WITH_KEYS = ["entering", "correcting"];
const WITH_SEATS = [...WITH_KEYS, "waiting"];
const isSameTurn = (one, other) => one.round === other.round && one.seat === other.seat;

export class Person {
  /** What they mean to enter: { game, round, seat, cards }. Without a seat, all that the game lacks. */
  tasks = [];
  /** Their typos, which they have yet to notice. */
  typos = 0;
  #spots = [];
  #pageSeen = 0;
  #waitingSince = null;

  constructor(evening, phone) {
    Object.assign(this, evening, { evening, phone });
    this.longestLookAway = this.chance.oneOf([300, 1000, 2500]);
    this.patience = this.chance.oneOf([1000, 8000, 20000]);
  }

  *live() {
    for (;;) {
      yield this.chance.between(450, this.tasks.length ? 1200 : 4000);
      if (this.tasks.length || this.phone.state.outbox.length) yield* this.act();
    }
  }

  *act() {
    this.#pageSeen = this.phone.page;
    const screen = this.phone.look();
    const { sheet, mode, linked } = screen;
    const game = this.oracle.numberOf(sheet.id);
    const [task] = this.tasks;
    if (mode.tag === "refused") return yield* this.answer(game, mode.question);
    if (mode.tag === "correcting") return yield* this.tap({ type: "cancel" });
    if (!task) return;
    if (game > task.game) return this.tasks.shift();
    if (game < task.game && (mode.tag === "over" || (mode.tag === "waiting" && !linked))) {
      if (!linked) this.oracle.count("games dealt with no server");
      return yield* this.tap({ type: "again" }, () =>
        this.oracle.nameGame(this.phone.state.showing, task.game),
      );
    }
    if (game === task.game && task.seat) {
      const isThere = this.oracle.isTrue(task, heldIn(sheet, task));
      if (isThere || (yield* this.enter(screen, task))) return this.tasks.shift();
    }
    if (mode.tag === "result") return yield* this.tap({ type: "go-on" });
    if (mode.tag === "tied" || this.hasWaitedEnough()) yield* this.catchUp(screen, game);
  }

  hasWaitedEnough() {
    this.#waitingSince ??= this.clock.now;
    return this.clock.now - this.#waitingSince > this.patience;
  }

  /** The screen is behind the table: puts right the first thing that holds it up. */
  *catchUp(screen, game) {
    const { sheet, mode } = screen;
    const amiss = turnsOf(sheet, game).filter(
      (turn) => !this.oracle.isTrue(turn, heldIn(sheet, turn)),
    );
    const turn = amiss.find((each) => heldIn(sheet, each)) ?? amiss[0];
    if (turn)
      return yield* this.enter(screen, {
        ...turn,
        cards: this.oracle.realCards(turn),
        isCareful: true,
      });
    if (mode.tag !== "tied") return;
    this.oracle.count("tie-breaks");
    yield* this.tap({ type: "tie", eaten: this.plan.games[game][mode.round - 1].eaten });
  }

  /** Whether the hand was tapped in full. */
  *enter({ sheet, mode }, task) {
    const { round, seat } = task;
    if (heldIn(sheet, task)) return yield* this.correct(task);
    const inTray = mode.tag === "entering" && isSameTurn(mode.draft, task) && mode.draft;
    const hasTile = WITH_SEATS.includes(mode.tag) && round === sheet.rounds.length;
    if (!inTray && !(hasTile && sheet.rounds[round - 1].seats.includes(seat))) return false;
    if (inTray?.cards?.length) return yield* this.mendTray(task);
    if (!inTray && this.phone.state.drafts.some((draft) => isSameTurn(draft, task))) {
      // The tile shows cards that were begun there.
      yield* this.tap({ type: "seat", turn: { round, seat } });
      return false;
    }

    const before = this.oracle.storedAt(task);
    yield this.chance.between(100, this.longestLookAway);
    if (!inTray && !(yield* this.tapTile(seat))) return false;
    const isTypo = !task.isCareful && this.chance.happens(0.06);
    const cards = isTypo ? mistyped(task.cards, this.chance) : task.cards;
    if (isTypo) this.oracle.mistype(task, cards);
    const isWhole = yield* this.tapCards(cards, () =>
      this.oracle.put(this.phone.number, task, cards, before),
    );
    if (isTypo && isWhole) yield* this.noticeTypo(task, cards);
    return isWhole;
  }

  /** A tile means whichever round it shows when the finger lands. */
  *tapTile(seat) {
    const { sheet, mode } = this.phone.look();
    if (!WITH_SEATS.includes(mode.tag)) return false;
    const round = sheet.rounds.filter(({ seats }) => seats.includes(seat)).length;
    yield* this.tap({ type: "seat", turn: { round, seat } });
    return true;
  }

  /** They stop only when the keys go, or the page does. */
  *tapCards(cards, onLast) {
    const hasKeys = () =>
      this.#pageSeen === this.phone.page && WITH_KEYS.includes(this.phone.look().mode.tag);
    for (const [index, card] of cards.entries()) {
      yield this.chance.happens(0.02)
        ? this.chance.between(3000, 8000)
        : this.chance.between(80, 600);
      if (!hasKeys()) return false;
      if (card.startsWith("JOKER")) {
        yield* this.tap({ type: "panel", tag: "joker" });
        yield this.chance.between(450, 900);
        if (!hasKeys()) return false;
      }
      const isLast = index === cards.length - 1;
      if (isLast) onLast();
      // Nothing can tell a bounce on a rank from a pair, until the hand is full.
      yield* this.tap({ type: "card", card }, null, isLast || card !== rankAlone(card));
    }
    return true;
  }

  *noticeTypo(task, cards) {
    this.oracle.count("typos");
    const again = { ...task, isCareful: true };
    if (this.chance.happens(0.5)) {
      this.typos++;
      return this.clock.after(this.chance.between(1000, 40000), () => {
        this.typos--;
        this.tasks.push(again);
      });
    }
    yield this.chance.between(450, 3000);
    this.tasks.splice(1, 0, again);
    const { sheet, mode } = this.phone.look();
    if (
      this.oracle.numberOf(sheet.id) !== task.game ||
      ["refused", "tied", "correcting"].includes(mode.tag)
    )
      return;
    this.oracle.count("undos");
    this.oracle.release(this.phone.number, cards);
    yield* this.tap({ type: "undo" });
  }

  *correct(task) {
    this.oracle.count("corrections");
    const { sheet: seen, mode: before } = this.phone.look();
    if (WITH_SEATS.includes(before.tag) && task.round === seen.rounds.length) {
      yield* this.tap({ type: "seat", turn: { round: task.round, seat: task.seat } });
      return yield* this.mendTray(task);
    }
    yield* this.tap({ type: "panel", tag: "cards" }, null, false);
    yield this.chance.between(450, 1500);
    const { sheet, mode } = this.phone.look();
    if (mode.tag !== "cards") return false;
    if (!heldIn(sheet, task)) return yield* this.tap({ type: "cancel" }, null, false);
    yield* this.tap({ type: "hand", turn: { round: task.round, seat: task.seat } });
    return yield* this.mendTray(task);
  }

  /** With an eye on the tray: takes out what is wrong, and taps what is missing. */
  *mendTray(turn) {
    const before = this.oracle.storedAt(turn);
    for (;;) {
      yield this.chance.between(450, 1000);
      const { draft } = this.phone.look().mode;
      if (!draft || !isSameTurn(draft, turn) || this.oracle.numberOf(draft.game) !== turn.game)
        return false;
      const missing = [...this.oracle.realCards(turn)];
      const suitedFirst = [...draft.cards].sort(
        (one, other) => (one === rankAlone(one)) - (other === rankAlone(other)),
      );
      const wrong = suitedFirst.find((card) => {
        const at = missing.findIndex((real) => card === real || card === rankAlone(real));
        return at < 0 || !missing.splice(at, 1);
      });
      if (wrong) yield* this.tap({ type: "take-out", index: draft.cards.indexOf(wrong) });
      else if (!missing.length) return false;
      else {
        const cards = [...draft.cards, ...missing];
        return yield* this.tapCards(missing, () =>
          this.oracle.put(this.phone.number, turn, cards, before),
        );
      }
    }
  }

  *answer(game, question) {
    const { request, problem } = question;
    // The other phones may be about to send what the round lacks.
    if (problem.tag === "unplayed" && !this.hasWaitedEnough()) return;
    const choice = truthfulChoice(
      this.oracle,
      game,
      question,
      choicesFor(this.phone.state, question),
    );
    this.oracle.count(`questions: ${problem.tag}`);
    for (const { cards } of request.hands) this.oracle.release(this.phone.number, cards);
    if (choice.tag === "agree") {
      const { struck } = problem.outcomes.find(({ terms }) => terms === choice.terms);
      for (const turn of struck) this.oracle.agreeToStrike({ game, ...turn });
    } else if (choice.tag === "insist" || choice.tag === "move") {
      const turn = { game, ...(choice.turn ?? problem.hand) };
      if (problem.hand.cards) this.oracle.put(this.phone.number, turn, problem.hand.cards);
    }
    yield* this.tap({ type: "answer", id: request.id, choice });
    if (choice.tag === "mend") yield* this.mendTray({ game, ...choice.turn });
  }

  *tap(event, then, mayBounce = true) {
    const label = JSON.stringify(event);
    if (!this.#spots.includes(label)) this.#spots.push(label);
    const spot = { x: 40 * this.#spots.indexOf(label), y: 0 };
    this.phone.dispatch({ ...event, spot });
    then?.();
    if (event.type !== "go-on" && !this.tasks[0]?.isOver) this.#waitingSince = null;
    if (!mayBounce || !this.chance.happens(0.08)) return;
    const { page } = this.phone;
    yield this.chance.between(40, 350);
    if (page !== this.phone.page) return;
    this.oracle.count("double taps");
    this.phone.dispatch({ ...this.underThumb(event), spot: { x: spot.x + 3, y: 4 } });
  }

  /** What a second tap on the same spot hits, now that the screen may have changed. */
  underThumb(first) {
    const { tag } = this.phone.look().mode;
    if (WITH_KEYS.includes(tag))
      return first.type === "card" ? first : { type: "card", card: "5C" };
    return { type: { over: "again", result: "go-on" }[tag] ?? "undo" };
  }
}
