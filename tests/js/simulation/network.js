// One phone's bad Wi-Fi, which its pages reach through `fetch` and `EventSource`.
export const LATEST_COPY_MS = 40000;
export const ORIGIN = "http://localhost";

const HEARTBEAT_MS = 4000;
export const FORM = "application/x-www-form-urlencoded";

export class Network {
  outages = 0;
  /** Requests on their way to the server. */
  #travelling = 0;

  constructor({ chance, clock, oracle, server, weather }, phone) {
    Object.assign(this, { chance, clock, oracle, server, weather, phone });
  }

  get isClear() {
    return !this.outages && !this.#travelling;
  }

  /** Whether this fault strikes now. */
  suffers(fault, probability) {
    const strikes = this.chance.happens(probability * this.weather.badness);
    if (strikes) this.oracle.count(fault);
    return strikes;
  }

  cutOff(duration) {
    this.outages++;
    this.oracle.tell(this.phone, `is cut off for ${Math.round(duration / 1000)} s`);
    this.clock.after(duration, () => this.outages--);
  }

  /** The page gets one answer or none. The server may get any number of copies. */
  fetch(later, address, { method = "GET", headers, body, signal } = {}) {
    const request = { address, method, headers, body: body && String(body) };
    if (body instanceof URLSearchParams) request.headers = { ...headers, "Content-Type": FORM };
    const serve = () => this.server.handle(this.phone, request);
    return new Promise((resolve, reject) => {
      const answerWith = ({ status, text }) =>
        resolve({ status, ok: status < 300, json: async () => JSON.parse(text) });
      signal?.addEventListener("abort", () => reject(signal.reason));
      if (this.outages || this.suffers("lost requests", 0.06)) return;
      if (method !== "GET" && this.suffers("repeated requests", 0.06))
        this.#travel(this.chance.between(0, LATEST_COPY_MS), serve);
      this.#travel(this.#delay("late requests"), () => {
        const answer = this.suffers("busy answers", 0.02) ? { status: 503, text: "{}" } : serve();
        if (this.outages || this.suffers("lost answers", 0.06)) return;
        later(this.#delay("late answers"), () => answerWith(answer));
      });
    });
  }

  /** Feeds an EventSource until the function that it gives is called. A stalled one stays silent. */
  listen(later, source) {
    let hangUp;
    let isClosed = false;
    let isStalled = false;
    let arrival = 0;
    const whileOpen = (delay, action) => later(delay, () => isClosed || action());
    const send = (name, data) => {
      isStalled ||= this.outages > 0 || (name !== "alive" && this.suffers("stalled streams", 0.04));
      if (isStalled) return;
      arrival = Math.max(arrival, this.clock.now + this.chance.between(10, 300));
      whileOpen(arrival - this.clock.now, () => source.emit(name, data));
    };
    const beat = () => {
      send("alive", "");
      whileOpen(HEARTBEAT_MS, beat);
    };
    whileOpen(this.chance.between(10, 250), () => {
      if (this.outages) return source.onerror();
      hangUp = this.server.listen(this.phone, source.url, send);
      whileOpen(HEARTBEAT_MS, beat);
    });
    return () => {
      isClosed = true;
      hangUp?.();
    };
  }

  #travel(delay, arrive) {
    this.#travelling++;
    this.clock.after(delay, () => {
      this.#travelling--;
      arrive();
    });
  }

  #delay(fault) {
    return this.suffers(fault, 0.06)
      ? this.chance.between(1000, 15000)
      : this.chance.between(10, 250);
  }
}
