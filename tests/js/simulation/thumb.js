// Taps on a page, which sometimes bounce.
import { rankAlone } from "./cards.js";
import { hasKeys, screenOf, shieldOn, trayOf } from "./sight.js";

// What may have come under the thumb, once the button that it hit has gone.
const IN_ITS_PLACE = '[data-card="5C"], .actions .primary, button.enter, #notice button, .undo';

export class Thumb {
  /** The page that its person last looked at. It taps on no other. */
  page = null;
  #spots = [];

  constructor({ chance, oracle }, phone) {
    Object.assign(this, { chance, oracle, phone });
  }

  find(selector) {
    return this.page.document.querySelector(selector);
  }

  all(selector) {
    return [...this.page.document.querySelectorAll(selector)];
  }

  saying(text, selector = "main button") {
    return this.all(selector).find(({ textContent }) => textContent.trim().startsWith(text));
  }

  meaningOf(button) {
    return this.page.inside.meaningOf(button) ?? {};
  }

  /** The button that someone is looking for, by what it does. */
  buttonFor(fits) {
    return this.all("main button").find((button) => fits(this.meaningOf(button)));
  }

  /** Whether the button was there to be tapped. `before` and `after` are called around the tap. */
  *tap(button, { mayBounce = true, before, after } = {}) {
    const { page, chance } = this;
    if (!page.isOpen || !button?.isConnected) return false;
    if (shieldOn(page)) {
      this.oracle.count("taps held up by the shield");
      return false;
    }
    const label = JSON.stringify(page.inside.meaningOf(button)) ?? button.textContent.trim();
    if (!this.#spots.includes(label)) this.#spots.push(label);
    const x = 40 * this.#spots.indexOf(label);
    before?.();
    this.#click(button, x, `taps ${label}`, after);
    if (!mayBounce || !chance.happens(0.08)) return true;

    yield chance.between(40, 350);
    if (!page.isOpen || shieldOn(page)) return true;
    this.oracle.count("double taps");
    const hit = button.isConnected ? button : chance.oneOf(this.all(IN_ITS_PLACE));
    if (hit) this.#click(hit, x + 3, `bounces on ${JSON.stringify(this.meaningOf(hit))}`);
    return true;
  }

  /** Taps without looking, until the keys go. Whether all were tapped. */
  *tapCards(cards, beforeLast) {
    const { chance } = this;
    for (const [index, card] of cards.entries()) {
      yield chance.happens(0.02) ? chance.between(3000, 8000) : chance.between(80, 600);
      if (!hasKeys(this.page)) return false;
      let key = this.find(`[data-card="${card.split("=")[0]}"]`);
      if (card.startsWith("JOKER")) {
        if (!(yield* this.tap(key))) return false;
        yield chance.between(450, 900);
        key = this.buttonFor((meaning) => meaning.card === card);
      }
      const isLast = index === cards.length - 1;
      // Nothing can tell a bounce on a rank from a pair, until the hand is full.
      const mayBounce = card !== rankAlone(card) || (isLast && trayOf(this.page).length === 2);
      if (!(yield* this.tap(key, { mayBounce, before: isLast ? beforeLast : null }))) return false;
    }
    return true;
  }

  #click(button, clientX, what, done) {
    const { page, phone, oracle } = this;
    const { showing } = phone.state;
    page.click(button, { detail: 1, clientX, clientY: 0 });
    done?.();
    if (phone.state.showing.startsWith("new-"))
      oracle.nameGame(phone.state.showing, oracle.numberOf(showing) + 1);
    const { aim, outbox } = phone.state;
    const pad = aim ? `${aim.round}-${aim.seat}` : "-";
    const after = `${screenOf(page)}, pad ${pad}, ${outbox.length} unsent`;
    oracle.tell(phone.number, `  ${what.replaceAll('"', "")} => ${after}`);
  }
}
