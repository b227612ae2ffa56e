// A browser: its storage, its Wi-Fi, and the page that it has open.
import { parseHTML } from "linkedom";

import { FORM, Network } from "./network.js";
import { Page, fieldsOf } from "./page.js";

const TRY_AGAIN_MS = 2000;

export class Phone {
  storage = newStorage();
  /** How far its clock is ahead. */
  skew = 0;
  #page = null;

  constructor(evening, number) {
    Object.assign(this, evening, { number, network: new Network(evening, number) });
  }

  /** Null while one is loading. */
  get page() {
    return this.#page?.document.querySelector("[data-mode], [data-scene]") ? this.#page : null;
  }

  get state() {
    return this.page?.inside.stateOf();
  }

  /** The game as the page holds it, with all that is unsent. */
  get sheet() {
    return this.page.inside.overlay(this.state).sheet;
  }

  get hasSentAll() {
    return this.state?.outbox.length === 0 && !this.state.errands.length;
  }

  /** Sends a form of a page that needs no script. */
  submit(address, selector, typed = {}) {
    const { text } = this.server.handle(this.number, { address });
    const form = parseHTML(text).document.querySelector(selector);
    const body = String(new URLSearchParams({ ...Object.fromEntries(fieldsOf(form)), ...typed }));
    const post = { method: "POST", headers: { "Content-Type": FORM }, body };
    this.open(
      this.server.handle(this.number, { address: form.getAttribute("action"), ...post }).location,
    );
  }

  close() {
    this.#page?.close();
    this.#page = null;
  }

  /** A reload keeps what the page has put in its `entry` of the browser's history. */
  open(address, entry = null) {
    this.close();
    if (this.network.outages)
      return this.clock.after(TRY_AGAIN_MS, () => this.open(address, entry));
    const { status, location, text } = this.server.handle(this.number, { address });
    if (location) return this.open(location);
    this.oracle.tell(this.number, `loads ${address}: ${status}`);
    // A game that was taken back has a page that says so, and leads to the club.
    if (status === 404 && this.oracle.hasLostAGame)
      return this.open(`/clubs/${this.server.clubId}/`);
    if (!text.includes("data-state=")) this.oracle.fail(`${address} is not the live page.`);
    this.#page = new Page(this, address, text, entry);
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
