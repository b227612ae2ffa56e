// Turns clicks and typing into the phone's events.
import { fileAddress } from "../lib/addresses.js";
import { find, meaningOf } from "../lib/dom.js";
import { finishedGame, nightOf } from "../night/tonight.js";
import { sharePicture, shareText } from "../share/share.js";
import { follow, isClearedToLeave, join } from "./navigation.js";
import { overlay } from "./outbox/overlay.js";
import { draw, phone, settings, toggle } from "./phone.js";
import { isBounce, spotOf } from "./state/double_tap.js";
import { read, readingOf } from "./typing.js";
import { chomp, wakeSpeaker } from "./view/chomp.js";

/**
 * @import { Tap } from "./state/step.js"
 * @typedef {Tap | { toggle: "big" | "typing" } | { share: "night" | "text" | "game" }} Meaning
 */

const BY_KEYBOARD = { spot: null };

export function takeInput() {
  const main = find("main");
  document.addEventListener("click", onClick, true);
  // As in Safari, a tap gives no button the focus: drawing a screen without that button would be slow.
  main.onmousedown = (event) => {
    if (/** @type {Element} */ (event.target).closest("button")) event.preventDefault();
  };
  document.addEventListener("keydown", onKey);
  find("#correct").onclick = () => phone.dispatch({ type: "panel", tag: "cards" }, BY_KEYBOARD);
  find("#sound").onclick = () => {
    toggle("sound");
    wakeSpeaker();
    if (settings.sound) chomp();
    draw();
  };
  find("#typing").onclick = () => {
    toggle("typing");
    draw();
  };
  main.oninput = ({ target }) => takeField(/** @type {HTMLInputElement} */ (target));
  main.addEventListener("focusin", ({ target }) => {
    const row = boxes().findIndex((box) => box === target);
    if (row >= 0) phone.dispatch({ type: "lobby", act: "focus", row }, BY_KEYBOARD);
  });
  main.onsubmit = (event) => {
    event.preventDefault();
    if (phone.state.view === "name") join(event);
    else saveTyped(/** @type {HTMLInputElement} */ (find("#typed")).value);
  };
}

/** @param {string} text */
export function typeIn(text) {
  phone.dispatch({ type: "text", text }, BY_KEYBOARD);
  read(text, phone.state).then(draw);
}

/** The lobby's. */
export function boxes() {
  return /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(".boxes input")]);
}

/** @param {HTMLInputElement} field */
function takeField(field) {
  if (field.id === "typed") return typeIn(field.value);
  const meaning = meaningOf(field, "input");
  const value = field.type === "checkbox" ? field.checked : field.value;
  if (meaning) phone.dispatch(/** @type {Tap} */ ({ ...meaning, value }), BY_KEYBOARD);
}

/** @param {KeyboardEvent} event */
function onKey({ key, target, isComposing, ctrlKey, metaKey, altKey }) {
  // A phone's own keyboard types only into fields.
  if (!(target instanceof HTMLInputElement)) document.body.classList.add("has-keyboard");
  if (key === "Escape" && !find(".menu[open]")) phone.dispatch({ type: "cancel" }, BY_KEYBOARD);
  const isAtKeys = !!find(".keys") && !find(".menu[open], #slots button");
  // The field takes the focus as it is drawn, and so this very key.
  if (isAtKeys && !(ctrlKey || metaKey || altKey) && /^[\p{L}\p{N}]$/u.test(key)) {
    toggle("typing");
    draw();
  }
  const row = boxes().findIndex((box) => box === target);
  if (key !== "Enter" || isComposing || row < 0) return;
  const empty = boxes().find((box, index) => index > row && !box.closest(".filled"));
  const next = (boxes()[row].value && empty) || find("main .primary");
  // Not at once, or this very key would press the button.
  setTimeout(() => next?.focus());
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (isClearedToLeave(target)) return;
  const occasion = { spot: spotOf(event) };
  if (isBounce(phone.state.lastTap, occasion.spot)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  if (settings.sound) wakeSpeaker();
  const way = target.closest("a[href]:not([download]), form[action] button");
  const meaning = /** @type {Meaning | undefined} */ (meaningOf(target));
  if (way instanceof HTMLElement && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    follow(way, occasion);
  } else if (meaning && "type" in meaning) {
    // A phone's keyboard would stay up over the next screen.
    boxes().forEach((box) => box.blur());
    return phone.dispatch(meaning, occasion);
  } else if (meaning && "share" in meaning) share(meaning.share);
  else if (meaning) toggle(meaning.toggle);
  if (meaning || target.closest("a, button")) phone.dispatch({ type: "elsewhere" }, occasion);
}

/** @param {"night" | "text" | "game"} what */
function share(what) {
  const night = nightOf(phone.state);
  if (what === "text") return shareText({ night });
  const game = what === "game" && finishedGame(night, overlay(phone.state).sheet);
  return sharePicture(game ? { game } : { night }, fileAddress("img/shark.svg"));
}

/** @param {string} text */
async function saveTyped(text) {
  const cards = readingOf(text)?.cards ?? (await read(text, phone.state));
  if (cards) phone.dispatch({ type: "save-text", text, cards }, BY_KEYBOARD);
  else draw();
}
