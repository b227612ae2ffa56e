// Runs a practice game on the page. It takes every tap before the live screen can, and keeps nothing.
import { find, meaningOf, patch } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";
import { paint } from "../live/paint.js";
import { isBounce, spotOf } from "../live/state/double_tap.js";
import { newPractice, play } from "./game.js";
import { gamesDealt, isCalledAway } from "./real_deal.js";
import { practiceScreen } from "./screen.js";

/**
 * @import { Spot } from "../live/state/double_tap.js"
 * @import { State } from "../live/state/state.js"
 * @import { Meaning } from "./screen.js"
 */

const NOTICE_MS = 1200;
const PAUSE_MS = 800;

/**
 * @param {State | null} real the live screen's state, on a phone that is in a club
 * @param {(spot: Spot | null) => void} onLeave
 */
export function startPractice(real, onLeave) {
  const people = real ? [...real.club.here, ...real.club.regulars] : [];
  const own = people.find(({ id }) => id === real?.me);
  const earlier = real ? gamesDealt(real) : [];
  const now = () => ({ at: Date.now(), luck: Math.random() });
  let practice = newPractice(own, now());
  let big = false;

  /** @param {MouseEvent} event */
  function onClick(event) {
    event.stopPropagation();
    const meaning = /** @type {Meaning | undefined} */ (
      meaningOf(/** @type {Node} */ (event.target))
    );
    const spot = spotOf(event);
    if (!meaning || isBounce(practice.state.lastTap, spot)) return;
    if ("leave" in meaning) return onLeave(spot);
    if ("type" in meaning) practice = play(practice, { ...meaning, ...now(), spot });
    else {
      if ("again" in meaning) practice = newPractice(own, now());
      else big = !big;
      practice.state.lastTap = spot;
    }
    draw();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    event.stopPropagation();
    if (event.key === "Escape") onLeave(null);
  }

  function draw() {
    paint(practiceScreen(practice, big));
  }

  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  document.body.classList.add("practising");
  draw();
  return {
    /** @param {State} state the real one, as it is now */
    mustGiveWay: (state) => isCalledAway(state, earlier),
    stop() {
      removeEventListener("click", onClick, true);
      removeEventListener("keydown", onKey, true);
      document.body.classList.remove("practising");
      // A real key must not inherit the focus, or a press under way, from a practice key.
      patch(find("main"), []);
    },
  };
}

/** Covers the page until the thumb that was practising has stopped. */
export function announceRealGame() {
  const cover = document.createElement("p");
  cover.className = "real-game";
  cover.setAttribute("role", "alert");
  cover.textContent = gettext("The real game is starting!");
  document.body.append(cover);
  const shownAt = performance.now();
  return new Promise((resolve) => {
    let timer = setTimeout(resolve, NOTICE_MS, cover);
    cover.onpointerdown = () => {
      clearTimeout(timer);
      timer = setTimeout(
        resolve,
        Math.max(PAUSE_MS, shownAt + NOTICE_MS - performance.now()),
        cover,
      );
    };
  });
}
