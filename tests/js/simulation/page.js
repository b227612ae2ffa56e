// One load of the live page or the TV: the server's HTML, and as much of a browser as its script needs.
import * as linkedom from "linkedom";

import { ORIGIN } from "./network.js";

// A browser may slow an interval down, and the page's ticks would take most of the run.
const SHORTEST_INTERVAL_MS = 1500;
const DOM_CLASSES = Object.fromEntries(
  Object.entries(linkedom).filter(([name]) => /^(HTML\w*Element|Element|Node|Text)$/.test(name)),
);

/** By document. */
const pages = new WeakMap();

Object.assign(linkedom.HTMLElement.prototype, {
  animate() {},
  scrollIntoView() {},
  click() {
    pages.get(this.ownerDocument).click(this, { detail: 0 });
  },
});

for (const part of ["href", "pathname", "search"]) {
  Object.defineProperty(linkedom.HTMLAnchorElement.prototype, part, {
    get() {
      return new URL(this.getAttribute("href"), ORIGIN)[part];
    },
  });
}

// Nobody here types before the script has come.
Object.defineProperty(linkedom.HTMLInputElement.prototype, "defaultValue", {
  get() {
    return this.value;
  },
});

Object.defineProperty(linkedom.HTMLButtonElement.prototype, "value", {
  get() {
    return this.getAttribute("value");
  },
});

Object.defineProperty(linkedom.HTMLSelectElement.prototype, "value", { writable: true });

export function fieldsOf(form) {
  const inputs = [...form.querySelectorAll("input")];
  return new URLSearchParams(inputs.map(({ name, value }) => [name, value]));
}

export class Page {
  isOpen = true;
  /** The script's own state and functions: see script.js. */
  inside = null;
  #location;
  #listeners = [];
  #sources = new Set();

  constructor(phone, address, html, entry) {
    Object.assign(this, { phone, clock: phone.clock, openedAt: phone.clock.now });
    this.document = linkedom.parseHTML(html).document;
    pages.set(this.document, this);
    const write = (state, _title, to) => {
      this.history.state = state;
      this.#location.href = new URL(to, ORIGIN);
    };
    this.history = { state: entry, replaceState: write, pushState: write };
    this.#location = Object.assign(new URL(address, ORIGIN), {
      reload: () => this.#go(this.address),
      replace: (to) => this.#go(to),
    });
    phone.scripts[html.includes("pages/tv.js") ? "tv" : "live"](this.#globals());
  }

  get address() {
    return this.#location.pathname + this.#location.search;
  }

  /** Nothing happens on a page that has gone. */
  later = (delay, action) => this.clock.after(delay, () => this.isOpen && action());

  close() {
    for (const { type, listener } of this.#listeners) if (type === "pagehide") listener({});
    for (const source of this.#sources) source.close();
    this.isOpen = false;
  }

  click(element, fields) {
    const event = new linkedom.Event("click", { bubbles: true, cancelable: true });
    Object.assign(event, fields, { timeStamp: this.clock.now - this.openedAt });
    const link = element.closest("a[href]");
    element.dispatchEvent(event);
    if (event.defaultPrevented) return;
    if (link) this.#go(link.getAttribute("href"));
    else this.#fire(element.closest("form"), "submit", { submitter: element });
  }

  /** Types in a box, or chooses from a list. */
  fill(field, properties) {
    this.#fire(field, "focusin");
    this.#fire(Object.assign(field, properties), "input");
  }

  #fire(element, type, fields) {
    element?.dispatchEvent(Object.assign(new linkedom.Event(type, { bubbles: true }), fields));
  }

  #go(address) {
    const { pathname, search } = new URL(address, this.#location);
    this.later(0, () => this.phone.open(pathname + search));
  }

  #globals() {
    const { clock, phone, openedAt } = this;
    const browser = {
      ...DOM_CLASSES,
      ...this.#timers(),
      location: this.#location,
      history: this.history,
      FormData: function (form) {
        return fieldsOf(form);
      },
      document: this.document,
      localStorage: phone.storage,
      indexedDB: undefined,
      navigator: {},
      isSecureContext: false,
      BroadcastChannel: class {},
      Image: class {},
      ResizeObserver: class {
        observe() {}
      },
      visualViewport: null,
      EventSource: this.#eventSource(),
      fetch: (address, options) => phone.network.fetch(this.later, address, options),
      addEventListener: (type, listener) => this.#listeners.push({ type, listener }),
      matchMedia: () => ({ matches: false }),
      performance: { timeOrigin: openedAt, now: () => clock.now - openedAt },
      Date: class extends Date {
        static now = () => clock.now + phone.skew;
        constructor(...given) {
          super(...(given.length ? given : [clock.now + phone.skew]));
        }
      },
      Math: Object.create(Math, { random: { value: phone.chance.fraction } }),
    };
    return { ...browser, window: browser, expose: (inside) => (this.inside = inside) };
  }

  #timers() {
    const running = new Set();
    let count = 0;
    const start = (action, delay, given, repeats) => {
      const id = ++count;
      const fire = () => {
        if (!running.has(id)) return;
        if (repeats) this.later(delay, fire);
        else running.delete(id);
        action(...given);
      };
      running.add(id);
      this.later(delay, fire);
      return id;
    };
    return {
      setTimeout: (action, delay = 0, ...given) => start(action, delay, given, false),
      setInterval: (action, delay, ...given) =>
        start(action, Math.max(delay, SHORTEST_INTERVAL_MS), given, true),
      clearTimeout: (id) => running.delete(id),
      clearInterval: (id) => running.delete(id),
    };
  }

  #eventSource() {
    const { later, phone } = this;
    const sources = this.#sources;
    return class EventSource {
      static CLOSED = 2;
      readyState = 0;
      #listeners = {};

      constructor(url) {
        this.url = url;
        this.hangUp = phone.network.listen(later, this);
        sources.add(this);
      }

      addEventListener(name, listener) {
        this.#listeners[name] = listener;
      }

      emit(name, data) {
        this.#listeners[name]?.({ data });
      }

      close() {
        this.hangUp();
        sources.delete(this);
      }
    };
  }
}
