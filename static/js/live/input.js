// Turns clicks and typing into the phone's events.
import { find, meaningOf } from "../lib/dom.js";
import { away, dispatch, draw, phone, toggle } from "./phone.js";
import { send } from "./server.js";
import { isBounce, spotOf } from "./state/double_tap.js";
import { read, readingOf } from "./typing.js";
import { chomp, wakeSpeaker } from "./view/chomp.js";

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
    if (key === "Escape" && !find(".menu[open]")) dispatch({ type: "cancel" }, { spot: null });
  });
  find("#correct").onclick = () => dispatch({ type: "panel", tag: "cards" }, { spot: null });
  find("#sound").onclick = () => {
    toggle("sound");
    wakeSpeaker();
    if (phone.settings.sound) chomp();
    draw();
  };
  addEventListener("beforeunload", warnOfReload);
  find("main").oninput = () => typeIn(typedText());
  find("main").onsubmit = (event) => {
    if (!find("#typed")) return;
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
  const occasion = { spot: spotOf(event) };
  if (isBounce(phone.state.lastTap, occasion.spot)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  if (phone.settings.sound) wakeSpeaker();
  const way = target.closest("a[href]:not([download]), form[action] button");
  if (way instanceof HTMLElement && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    leaveBy(way);
  }
  const meaning =
    /** @type {Tap | { toggle: "big" | "typing" } | { run: () => void } | undefined} */ (
      meaningOf(target)
    );
  if (meaning && "type" in meaning) return dispatch(meaning, occasion);
  if (meaning && "run" in meaning) meaning.run();
  else if (meaning) toggle(meaning.toggle);
  if (meaning || target.closest("a, button")) dispatch({ type: "elsewhere" }, occasion);
}

/**
 * Follows a link only if the server answers: the browser's error page would take the game's place.
 * @param {HTMLElement} way
 */
async function leaveBy(way) {
  if (away.takes(way, !phone.state.linked)) return;
  if (await send({ kind: "look", game: phone.address })) {
    clearedToLeave = way;
    phone.mayLeave = true;
    way.click();
  } else if (!away.takes(way, true)) {
    find(".menu").removeAttribute("open");
    dispatch({ type: "needs-server" });
  }
}

/**
 * With no server and no service worker, a reload would end at the browser's error page.
 * With no storage, it would lose what is unsent.
 * @param {BeforeUnloadEvent} event
 */
function warnOfReload(event) {
  const wouldLose = !phone.isStored && phone.state.outbox.length > 0;
  const comesBack = phone.state.linked || phone.mayLeave || navigator.serviceWorker?.controller;
  if (comesBack && !wouldLose) return;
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
  if (cards) dispatch({ type: "save-text", text, cards }, { spot: null });
  else draw();
}
