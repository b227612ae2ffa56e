// The pure step on a bad network. It is wired as table/phone.js, link.js and lib/stream.js wire it.
import { overlay } from "../../../static/js/table/outbox/overlay.js";
import { modeOf } from "../../../static/js/table/state/modes.js";
import { openTable } from "../../../static/js/table/state/state.js";
import { step } from "../../../static/js/table/state/step.js";
import { clubMemory } from "../../../static/js/table/storage/memory.js";
import { LATEST_COPY_MS } from "./oracle.js";

const PATIENCE_MS = 6000;
const SILENCE_MS = 6000;
const HEARTBEAT_MS = 4000;
// A page ticks more often, but a tick matters only when a retry or a pause is due.
const TICK_MS = 1600;

const stored = new Map();
globalThis.localStorage = {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, text) => stored.set(key, text),
};

export class Phone {
  /** Counts the loads, since a page that has gone hears nothing. */
  page = 0;
  outages = 0;

  constructor(evening, number) {
    Object.assign(this, evening, { evening, number });
    const seat = this.plan.phones[number];
    this.me = seat ? this.server.first.players[seat - 1].id : null;
    this.open(this.server.first.id);
  }

  /** What is on the screen. */
  look() {
    const laid = overlay(this.state);
    return { sheet: laid.sheet, mode: modeOf(this.state, laid), linked: this.state.linked };
  }

  open(address = this.address) {
    const key = `phone-${this.number}`;
    if (this.state) clubMemory(key).write(this.state);
    const page = { me: this.me, club: this.server.club, game: this.server.games.get(address) };
    this.state = openTable(page, this.state && clubMemory(key).news());
    Object.assign(this, { page: this.page + 1, address, since: page.club.latest, ticking: false });
    this.dispatch({ type: "tick" });
    this.connect();
  }

  dispatch(event) {
    const { state, requests } = step(this.state, {
      at: this.clock.now,
      luck: this.chance.fraction(),
      ...event,
    });
    this.state = state;
    this.oracle.trace(this, event);
    for (const call of requests) {
      this.send(
        () => this.server.handle(this.number, call),
        (answer) => this.dispatch({ type: "answered", call, answer }),
      );
    }
    if (state.showing !== this.address && state.games[state.showing].version) {
      this.address = state.showing;
      this.connect();
    }
    if (this.ticking || !(state.drafts.length || (state.outbox.length && !state.sending))) return;
    this.ticking = true;
    this.later(TICK_MS, () => {
      this.ticking = false;
      this.dispatch({ type: "tick" });
    });
  }

  later(delay, action) {
    const { page } = this;
    this.clock.after(delay, () => page === this.page && action());
  }

  /** Whether this fault strikes now. */
  suffers(fault, probability) {
    const strikes = this.chance.happens(probability * this.evening.weather.badness);
    if (strikes) this.oracle.count(fault);
    return strikes;
  }

  delay(fault) {
    return this.suffers(fault, 0.06)
      ? this.chance.between(1000, 15000)
      : this.chance.between(10, 250);
  }

  /** The page gets one answer, or null once its patience ends. The server may get any number of copies. */
  send(serve, onAnswer) {
    let isAnswered = false;
    const { page } = this;
    const answerWith = (answer) => {
      if (isAnswered || page !== this.page) return;
      isAnswered = true;
      onAnswer(answer);
    };
    this.later(PATIENCE_MS, () => answerWith(null));
    if (this.outages || this.suffers("lost requests", 0.06)) return;
    if (this.suffers("repeated requests", 0.06))
      this.clock.after(this.chance.between(0, LATEST_COPY_MS), serve);
    this.clock.after(this.delay("late requests"), () => {
      if (this.suffers("busy answers", 0.02)) return answerWith({ status: 503, data: {} });
      const answer = serve();
      if (this.outages || this.suffers("lost answers", 0.06)) return;
      this.clock.after(this.delay("late answers"), () => answerWith(answer));
    });
  }

  connect() {
    this.server.streams.delete(this.stream);
    const stream = (this.stream = {
      game: this.address,
      known: this.state.games[this.address]?.version ?? 0,
    });
    const whileOpen = (action) => () => this.stream === stream && action();
    let arrival = 0;
    let isStalled = false;
    stream.stall = () => {
      if (isStalled) return;
      isStalled = true;
      this.later(
        this.chance.between(1000, SILENCE_MS),
        whileOpen(() => this.reconnect()),
      );
    };
    stream.send = (kind, data, known = 0) => {
      if (!isStalled && (this.outages || this.suffers("stalled streams", 0.04))) stream.stall();
      if (isStalled) return;
      arrival = Math.max(arrival, this.clock.now + this.chance.between(10, 400));
      this.later(
        arrival - this.clock.now,
        whileOpen(() => this.takeFrame(kind, data, known)),
      );
    };
    this.server.streams.add(stream);
    stream.send("game", this.server.games.get(stream.game), stream.known);
    stream.send("club", this.server.club);
  }

  reconnect() {
    if (this.outages && this.state.linked) this.dispatch({ type: "link", linked: false });
    this.connect();
  }

  takeFrame(kind, data, known) {
    if (kind === "game") return this.dispatch({ type: "game", game: data, known });
    this.dispatch({ type: "club", club: data });
    if (!this.state.linked) this.dispatch({ type: "link", linked: true });
    this.follow();
  }

  follow() {
    const { showing: from, club } = this.state;
    if (club.latest <= this.since) return;
    if (!this.isBeating) {
      this.isBeating = true;
      this.clock.after(HEARTBEAT_MS, () => {
        this.isBeating = false;
        this.follow();
      });
    }
    if (from !== this.address || this.outages) return;
    const fields = { phone: this.number, game: from, since: this.since };
    this.send(
      () => ({ status: 200, game: this.server.games.get(this.server.ask("following", fields)) }),
      (answer) => {
        if (answer?.status !== 200) return;
        this.since = Math.max(this.since, club.latest);
        if (answer.game) this.dispatch({ type: "follow", from, game: answer.game });
      },
    );
  }

  cutOff(duration) {
    this.outages++;
    this.stream.stall();
    this.clock.after(duration, () => this.outages--);
  }
}
