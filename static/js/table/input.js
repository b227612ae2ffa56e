// Turns clicks and typing into the phone's events.
import { find, meaningOf } from "../lib/dom.js";
import { dispatch, draw, phone, toggle } from "./phone.js";
import { send } from "./server.js";
import { isBounce } from "./state/step.js";
import { read, readingOf } from "./typing.js";

/** @import { Tap } from "./state/step.js" */

/** @type {Element | null} */
let clearedToLeave = null;

export function takeInput() {
  document.addEventListener("click", onClick, true);
  // As in Safari, a tap gives no button the focus: drawing a screen without that button would be slow.
  find("main").onmousedown = (event) => {
    if (/** @type {Element} */ (event.target).closest("button")) event.preventDefault();
  };
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !find(".menu[open]")) dispatch({ type: "cancel" });
  });
  find("#correct").onclick = () => dispatch({ type: "panel", tag: "cards" });
  find("#sound").onclick = () => {
    toggle("sound");
    phone.extras?.wakeSpeaker();
    if (phone.settings.sound) phone.extras?.chomp();
    draw();
  };
  addEventListener("beforeunload", warnOfReload);
  find("main").oninput = () => typeIn(typedText());
  find("main").onsubmit = (event) => {
    event.preventDefault();
    saveTyped(typedText());
  };
}

/** @param {string} text */
export function typeIn(text) {
  dispatch({ type: "text", text }, { spot: null });
  read(text).then(draw);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (target === clearedToLeave) {
    clearedToLeave = null;
    return;
  }
  const spot = event.detail ? { x: event.clientX, y: event.clientY } : null;
  const occasion = { at: Date.now(), luck: Math.random(), spot };
  if (isBounce(phone.state, occasion)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  if (phone.settings.sound) phone.extras?.wakeSpeaker();
  const way = target.closest("a[href]:not([download]), .languages button");
  if (way instanceof HTMLElement && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    leaveBy(way);
  }
  const meaning =
    /** @type {Tap | { toggle: "big" | "typing" } | { run: () => void } | undefined} */ (
      meaningOf(target)
    );
  if (meaning && "type" in meaning) return tap(meaning, occasion);
  if (meaning && "run" in meaning) meaning.run();
  else if (meaning) toggle(meaning.toggle);
  if (meaning || target.closest("a, button")) dispatch({ type: "elsewhere" }, occasion);
}

/**
 * @param {Tap} meaning
 * @param {{ at: number, luck: number }} occasion
 */
function tap(meaning, occasion) {
  dispatch(meaning, occasion);
  // A key that does nothing points at the reason.
  const reason = meaning.type === "card" && find(".question");
  if (reason && !matchMedia("(prefers-reduced-motion)").matches) {
    reason.animate({ opacity: [0.3, 1] }, 300);
  }
}

/**
 * Follows a link only if the server answers: the browser's error page would take the game's place.
 * @param {HTMLElement} way
 */
async function leaveBy(way) {
  if (phone.extras?.takes(way, !phone.state.linked)) return;
  if (await send({ kind: "look", game: phone.address })) {
    clearedToLeave = way;
    phone.mayLeave = true;
    way.click();
  } else if (!phone.extras?.takes(way, true)) {
    find(".menu").removeAttribute("open");
    dispatch({ type: "needs-server" });
  }
}

/**
 * With no server and no service worker, a reload would end at the browser's error page.
 * @param {BeforeUnloadEvent} event
 */
function warnOfReload(event) {
  if (phone.state.linked || phone.mayLeave || navigator.serviceWorker?.controller) return;
  event.preventDefault();
  // Chromium before 119 heeds only this.
  event.returnValue = true;
}

function typedText() {
  return /** @type {HTMLInputElement} */ (find("#typed")).value;
}

/** @param {string} text */
async function saveTyped(text) {
  const cards = readingOf(text)?.cards ?? (await read(text));
  dispatch(cards ? { type: "save-text", text, cards } : { type: "tick" });
}
