// A browser: its storage, its Wi-Fi, and the page that it has open.
import { Network } from "./network.js";
import { Page } from "./page.js";

const TRY_AGAIN_MS = 2000;

export class Phone {
  storage = newStorage();
  #page = null;

  constructor(evening, number) {
    Object.assign(this, evening, { number, network: new Network(evening, number) });
    this.open(`/games/${this.server.firstGame}`);
  }

  /** Null while one is loading. */
  get page() {
    return this.#page?.inside ? this.#page : null;
  }

  get state() {
    return this.page?.inside.phone.state;
  }

  /** The game as the page holds it, with all that is unsent. */
  get sheet() {
    return this.page.inside.overlay(this.state).sheet;
  }

  get hasSentAll() {
    return this.state?.outbox.length === 0;
  }

  open(address) {
    this.#page?.close();
    this.#page = null;
    if (this.network.outages) return this.clock.after(TRY_AGAIN_MS, () => this.open(address));
    const { status, location, text } = this.server.handle(this.number, { address });
    if (location) return this.open(location);
    this.oracle.tell(this.number, `loads ${address}: ${status}`);
    // A game that was taken back has a page that says so, and leads to the club.
    if (status === 404 && this.oracle.hasLostAGame)
      return this.open(`/clubs/${this.server.clubId}/`);
    if (!text.includes("data-table=")) this.oracle.fail(`${address} is not the game page.`);
    this.#page = new Page(this, address, text);
  }
}

/** As in a browser, the keys are its only own properties. */
function newStorage() {
  return Object.create({
    getItem(key) {
      return this[key] ?? null;
    },
    setItem(key, text) {
      this[key] = String(text);
    },
    removeItem(key) {
      delete this[key];
    },
  });
}
