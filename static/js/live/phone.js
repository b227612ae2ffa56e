// Runs the pure step on a phone: feeds it events, stores and draws its state, and sends its requests.
import { find, patch } from "../lib/dom.js";
import { csrfToken } from "../lib/requests.js";
import { awayOnPhone } from "../table/away/on_phone.js";
import { nightOnPhone } from "../night/game_screen.js";
import { oddsKeeper } from "./odds.js";
import { page, send, urlOf } from "./server.js";
import { modeOf } from "./state/modes.js";
import { openTable } from "./state/state.js";
import { step } from "./state/step.js";
import { isDurable, keep, recall } from "./storage/browser_storage.js";
import { clubMemory } from "./storage/memory.js";
import { readingOf } from "./typing.js";
import { chomp } from "./view/chomp.js";
import { screenFor } from "./view/screen.js";
import { shieldChange } from "./view/tap_guard.js";

/**
 * @import { State } from "./state/state.js"
 * @import { News, Occasion, Tap } from "./state/step.js"
 */

const memory = clubMemory(page.clubId);

export const phone = {
  state: openTable(page),
  settings: { big: false, sound: false, typing: false },
  /** What is unsent would outlast the page. */
  isStored: true,
  /** The game whose address the page has. One that the server has not heard of has none. */
  address: page.game.id,
  /** The server is known to answer, so leaving needs no warning. */
  mayLeave: false,
  /** Called when `address` has changed. */
  onMoved() {},
};

export const away = awayOnPhone(page, phone, dispatch);
const oddsOf = oddsKeeper(page.urls.odds, () => dispatch({ type: "tick" }));
/** @type {ReturnType<typeof nightOnPhone>} */
let night;

/** Takes up what the browser has kept, and draws the first screen. */
export function startPhone() {
  phone.state = openTable(page, memory.news());
  phone.settings.big = !!recall("shark:big");
  phone.settings.sound = !!recall("shark:sound");
  night = nightOnPhone(page, phone, dispatch);
  dispatch({ type: "link", linked: !page.kept });
  away.start();
  // On plain HTTP, nothing can be fetched once the server is out of reach.
  new Image().src = page.urls.shark;
}

/**
 * Stores and draws at once. Sending waits for a timer, since the next frame can do without it.
 * @param {Tap | News} event
 * @param {Partial<Occasion>} occasion
 */
export function dispatch(event, occasion = {}) {
  const before = phone.state;
  const kept = memory.news();
  if (kept) advance({ type: "kept", kept });
  advance(event, occasion);
  phone.isStored = memory.write(phone.state) && isDurable();
  if (phone.settings.sound && hasBitten(before, phone.state)) chomp();
  followAddress();
  const mode = draw();
  // Unless they have closed a round, people tap on: a neighbour's cards, or a mended hand's again.
  const mayTapOn =
    event.type === "card" && (["waiting", "refused"].includes(mode.tag) || !!phone.state.mended);
  if (before.now) shieldChange(modeOf(before), mode, "spot" in occasion && !mayTapOn);
  away.note();
}

/** @param {"big" | "sound" | "typing"} setting */
export function toggle(setting) {
  phone.settings[setting] = !phone.settings[setting];
  if (setting !== "typing") keep(`shark:${setting}`, phone.settings[setting]);
}

export function draw() {
  const { state, settings } = phone;
  const isSaved = state.linked && !state.outbox.length;
  const screen = screenFor(state, {
    ...settings,
    reading: (text) => readingOf(text)?.reading ?? "",
    odds: (sheet) => (isSaved ? oddsOf(sheet) : {}),
    night,
    seats: urlOf("seats", phone.address),
    seating: urlOf("seating", phone.address),
    unsent: page.urls.unsent,
    club: page.urls.club,
    token: csrfToken(),
    isStored: phone.isStored,
  });
  const hadFocus = find("main").contains(document.activeElement);
  const hadField = !!find("#typed");
  patch(find("#heading"), screen.heading);
  patch(find("main"), screen.main);
  document.body.dataset.mode = screen.mode.tag;
  document.body.classList.toggle("refusing", "marked" in screen.mode);
  find("#sound").setAttribute("aria-pressed", String(settings.sound));

  const field = document.querySelector("#typed");
  if (field instanceof HTMLInputElement && field.value !== screen.typed) field.value = screen.typed;
  if (field && !hadField) find("#typed").focus();
  else if (hadFocus && document.activeElement === document.body) focusPanel();
  return screen.mode;
}

/** For a keyboard whose control has gone. Never a button: a space typed just then would press it. */
function focusPanel() {
  const panel = find("main [role=dialog]") ?? find(".question, .tray, .turns, .actions");
  if (!panel) return;
  panel.tabIndex = -1;
  panel.focus({ preventScroll: true });
}

/**
 * @param {Tap | News} event
 * @param {Partial<Occasion>} occasion
 */
function advance(event, occasion = {}) {
  const { state, requests } = step(phone.state, {
    at: Date.now(),
    luck: Math.random(),
    ...occasion,
    ...event,
  });
  phone.state = state;
  for (const call of requests) {
    setTimeout(async () => dispatch({ type: "answered", call, answer: await send(call) }));
  }
}

/**
 * @param {State} before
 * @param {State} after
 */
function hasBitten({ eaten }, after) {
  return !!eaten && !!after.result && after.result > eaten.length;
}

/** Gives the page, and its links, the address of the game on show. */
function followAddress() {
  const { games, outbox } = phone.state;
  let { showing } = phone.state;
  // A reload finds an unsent game from the last one before it that the server has.
  for (const request of [...outbox].reverse()) {
    if (request.kind === "deal" && request.game === showing) showing = request.after;
  }
  if (showing === phone.address || !games[showing]?.version) return;
  for (const link of document.querySelectorAll("header a")) {
    link.setAttribute("href", link.getAttribute("href")?.replace(phone.address, showing) ?? "");
  }
  const back = find("[name=back]");
  back.setAttribute("value", urlOf("game", showing));
  phone.address = showing;
  history.replaceState(null, "", urlOf("game", showing));
  phone.onMoved();
}
