// The live screen on a phone: where it starts from, and what a change of its state does to the page.
import { fileAddress } from "../lib/addresses.js";
import { find } from "../lib/dom.js";
import { invitation } from "../lobby/invitation.js";
import { cacheScreen, cachedSnapshot } from "../offline/club_cache.js";
import { oddsKeeper } from "./odds.js";
import { overlay } from "./outbox/overlay.js";
import { forgetRefusals } from "./outbox/refused.js";
import { addressOf, page, placeAt } from "./page.js";
import { paint } from "./paint.js";
import { run } from "./sender.js";
import { modeOf } from "./state/modes.js";
import { openScreen } from "./state/state.js";
import { keep, recall } from "./storage/browser_storage.js";
import { clubMemory } from "./storage/memory.js";
import { readingOf } from "./typing.js";
import { chomp } from "./view/chomp.js";
import { WIDE_SCREEN } from "./view/laptop.js";
import { screenFor } from "./view/screen.js";
import { shieldChange } from "./view/tap_guard.js";

/**
 * @import { Running } from "./sender.js"
 * @import { Place } from "./state/following.js"
 * @import { State } from "./state/state.js"
 */

/** @type {Running} */
export let phone;
export const settings = { big: false, sound: false, typing: false };

const wideScreen = matchMedia(WIDE_SCREEN);
const oddsOf = oddsKeeper(draw);
/** @type {HTMLImageElement[]} held, so that the browser keeps them in memory */
const sharks = [];
let addressed = "";

/**
 * Takes up what the browser has kept, and draws the first screen.
 * @param {() => void} onChange
 */
export function startPhone(onChange) {
  const memory = clubMemory(page.clubId);
  const kept = memory.news();
  if (kept) forgetRefusals(kept);
  settings.big = !!recall("shark:big");
  settings.sound = !!recall("shark:sound");
  const snapshot = page.state ?? cachedSnapshot(page.clubId);
  // For a phone that is cut off before its stream opens.
  if (snapshot.time) snapshot.clocks = { server: Date.parse(snapshot.time), phone: Date.now() };
  const place = firstPlace(snapshot.club.night.date);
  const state = openScreen(snapshot, kept, place?.game);
  state.linked = !!page.state;
  phone = run(page.clubId, state, memory, (before, event) => {
    if (settings.sound && hasBitten(before, phone.state)) chomp();
    followAddress(event.type === "open" && "spot" in event);
    const mode = draw();
    // Unless they have closed a round, people tap on: a neighbour's cards, or a mended hand's again.
    const mayTapOn =
      event.type === "card" && (["waiting", "refused"].includes(mode.tag) || !!phone.state.mended);
    if (before.now) shieldChange(modeOf(before), mode, "spot" in event && !mayTapOn);
    cacheScreen(page.clubId, phone.state);
    onChange();
  });
  phone.dispatch({ type: "open", place: place ?? { view: null } });
  if (!place) phone.dispatch({ type: "needs-server" });
  wideScreen.onchange = draw;
  // On plain HTTP, nothing can be fetched once the server is out of reach.
  sharks.push(...["shark", "shark-biting", "shark-beaten"].map(preloaded));
}

/** @param {string} name */
function preloaded(name) {
  return Object.assign(new Image(), { src: fileAddress(`img/${name}.svg`) });
}

/** @param {"big" | "sound" | "typing"} setting */
export function toggle(setting) {
  settings[setting] = !settings[setting];
  if (setting !== "typing") keep(`shark:${setting}`, settings[setting]);
}

/**
 * What the address bar stands for. An entry that this page wrote for the table leads to the table.
 * @param {string} tonight
 */
export function placeInAddressBar(tonight) {
  const place = placeAt(location.pathname, tonight);
  return place && history.state?.follows ? { view: place.view } : place;
}

export function draw() {
  const { state } = phone;
  // A practice game has the page, and the night goes on underneath.
  if (document.body.classList.contains("practising")) return modeOf(state);
  const isSaved = state.linked && !state.outbox.length;
  const screen = screenFor(state, {
    ...settings,
    reading: (text) => readingOf(text)?.reading ?? "",
    odds: (sheet) => (isSaved ? oddsOf(sheet) : {}),
    invitation: () => invitation(state, draw),
    hasWorker: !!navigator.serviceWorker?.controller,
    isWide: wideScreen.matches,
    isStored: phone.isStored,
  });
  paint(screen);
  document.body.classList.toggle("no-game", !state.showing);
  find("#sound").setAttribute("aria-pressed", String(settings.sound));
  find("#typing").setAttribute("aria-pressed", String(settings.typing));
  return screen.mode;
}

/**
 * Null where the service worker's page stands in for one that needs the server.
 * @param {string} tonight
 * @returns {Place | null}
 */
function firstPlace(tonight) {
  const place = placeInAddressBar(tonight);
  if (page.state) return place;
  if (location.pathname === document.documentElement.dataset.root) return { view: "home" };
  if (location.pathname.includes("/join/") || place?.follows) return { view: null };
  return place?.view === "name" ? null : place;
}

/**
 * @param {State} before
 * @param {State} after
 */
function hasBitten({ eaten }, after) {
  if (!eaten || !after.result || after.result <= eaten.length) return false;
  return overlay(after).sheet.rounds[after.result - 1].reason !== "left";
}

/**
 * Gives the page, and its menu, the address of what is on show.
 * @param {boolean} isOpened by a person, so Back is to lead to the screen before
 */
function followAddress(isOpened) {
  const { state } = phone;
  const entry = { follows: !state.pin };
  const now = JSON.stringify([addressOf(state), entry, state.showing]);
  if (now === addressed) return;
  addressed = now;
  // The name form's address says where to go next.
  const isOwn = state.view === "name" && location.pathname === addressOf(state);
  const address = addressOf(state) + (isOwn ? location.search : "");
  if (isOpened && address !== location.pathname + location.search)
    history.pushState(entry, "", address);
  else history.replaceState(entry, "", address);
  for (const link of document.querySelectorAll("[data-of-game]")) {
    const template = link.getAttribute("data-of-game") ?? "";
    link.setAttribute("href", template.replace("GAME", state.showing));
  }
  const rules = find(".menu a[href*='/rules']");
  rules.setAttribute("href", `${rules.getAttribute("href")?.split("?")[0]}?back=${address}`);
  find(".menu [name=back]").setAttribute("value", address);
}
