// Lists the games that only this phone has, to be saved as a sheet or removed.
import { clubAddress } from "../lib/addresses.js";
import { find, h, meaningOf, patch } from "../lib/dom.js";
import { nameSaid } from "../lib/names.js";
import { gettext, isolated, listed } from "../lib/gettext.js";
import { forgetClub, heldClubs, isRemovedFrom } from "../offline/club_cache.js";
import { scoreSheet } from "../offline/score_sheet.js";
import { likelyTime } from "../live/state/clocks.js";
import { openUnsent } from "../live/state/state.js";
import { clubMemory } from "../live/storage/memory.js";
import { overlay, questionIn, unsentGames } from "../live/outbox/overlay.js";
import { withdraw } from "../live/outbox/queue.js";
import { handsOn, winnerOf } from "../rules/sheet.js";
import { isBounce, spotOf } from "../live/state/double_tap.js";
import { restoreStorage } from "../live/storage/browser_storage.js";
import { nameAt } from "../live/view/labels.js";

/**
 * @import { Sheet } from "../rules/sheet.js"
 *
 * @typedef {object} Unsent
 * @property {string} clubId
 * @property {Sheet} sheet with all that was entered, refused or not
 * @property {number | undefined} dealtAt only for a game that the phone dealt
 * @property {string} cause why the server refuses it
 * @property {boolean} asks it waits for an answer at the table
 */

const REDRAW_MS = 500;
/** @type {HTMLElement} */
const list = find("#unsent-games");
/** The games that were saved as a file from this page, and so may be removed. */
const saved = new Set();
let doomed = "";
/** @type {import("../live/state/double_tap.js").Spot | null} */
let lastTap = null;

/** @param {string} clubId */
function storedState(clubId) {
  return openUnsent(clubMemory(clubId).news());
}

/** @returns {Unsent[]} */
function allUnsent() {
  return heldClubs().flatMap((clubId) => {
    const state = storedState(clubId);
    return unsentGames(state).map((id) => {
      const requests = state.outbox.filter(({ game }) => game === id);
      let cause = "";
      for (const request of requests) {
        if (request.doubt?.tag !== "refused") continue;
        cause = request.doubt.detail;
        delete request.doubt;
      }
      const asks = !!questionIn(overlay(state, id));
      // Another phone may have abandoned it, which would keep this one's hands off the sheet.
      state.games[id].abandoned = false;
      const dealtAt = requests[0].kind === "deal" ? likelyTime(requests[0]) : undefined;
      return { clubId, sheet: overlay(state, id).sheet, dealtAt, cause, asks };
    });
  });
}

function drawList() {
  const games = allUnsent();
  if (!games.length) {
    const home = h(
      "a.button.primary",
      { href: find(".to-home").getAttribute("href") },
      gettext("Home"),
    );
    return patch(list, [
      h("div.sea", { "aria-hidden": "true" }),
      h("p", { role: "status" }, gettext("No game is waiting to be sent.")),
      home,
    ]);
  }
  const removed = isRemovedFrom(games[0].clubId);
  const finished = games.filter(({ sheet }) => winnerOf(sheet)).map(({ sheet }) => sheet.id);
  const isHeldUp = games.some(({ asks, cause }) => asks || cause);
  let why = gettext("These games are sent by themselves once you are connected again.");
  if (isHeldUp) why = gettext("A game needs your answer.");
  if (removed) {
    why = gettext(
      "This phone is no longer in the club. Join again to send these games, or save them for someone to import.",
    );
  }
  const onward = removed
    ? h("a.button.primary", { href: list.dataset.join }, gettext("Join with a code"))
    : h("a.button.primary", { href: clubAddress(games[0].clubId) }, gettext("Back to my table"));
  patch(list, [
    h("p", { class: removed && "alert", role: "status" }, why),
    onward,
    finished.length > 1 &&
      h("button", { tap: { save: finished } }, gettext("Save all finished games as one sheet")),
    h("div.games", {}, ...games.map(gamePanel)),
    h("p.hint", {}, gettext("Safari may delete unsent games if you stay away for a week.")),
  ]);
}

/** @param {Unsent} game */
function gamePanel({ clubId, sheet, dealtAt, cause }) {
  const { id } = sheet;
  const removed = isRemovedFrom(clubId);
  const winner = winnerOf(sheet);
  const hasHands = handsOn(sheet).length > 0;
  const when =
    dealtAt &&
    new Date(dealtAt).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
  const result = winner
    ? gettext("%(name)s wins", { name: nameAt(sheet, winner) })
    : gettext("Not finished, so it cannot be imported");
  const mayRemove = hasHands ? (cause || removed) && saved.has(id) : dealtAt || cause || removed;
  const removal =
    doomed === id ? gettext("Yes, remove it for good") : gettext("Remove from this phone");
  return h(
    "section.panel.stack",
    { key: id },
    h("h2", {}, listed(sheet.players.map((player) => isolated(nameSaid(player))))),
    h("p.hint", {}, [when, winner || cause || removed ? result : ""].filter(Boolean).join(" · ")),
    cause && !removed && h("p.alert", { role: "alert" }, cause),
    cause && !removed && h("button", { tap: { send: id } }, gettext("Try again")),
    hasHands && h("button", { tap: { save: [id] } }, gettext("Save as a score sheet")),
    mayRemove &&
      doomed === id &&
      h("p", { role: "alert" }, gettext("The server does not have this game.")),
    mayRemove && h("button", { tap: { remove: id } }, removal),
  );
}

/** @param {Unsent[]} games */
function saveSheet(games) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([scoreSheet(games)], { type: "text/csv" }));
  link.download = `shark-attack-${games[0].sheet.id}.csv`;
  link.click();
  for (const { sheet } of games) saved.add(sheet.id);
}

/** @param {Unsent} game */
function sendAgain({ clubId, sheet }) {
  const state = storedState(clubId);
  for (const request of state.outbox) if (request.game === sheet.id) delete request.doubt;
  clubMemory(clubId).write(state);
  location.assign(clubAddress(clubId));
}

/** @param {Unsent} game */
function removeGame({ clubId, sheet }) {
  const state = storedState(clubId);
  withdraw(
    state,
    state.outbox.filter(({ game }) => game === sheet.id).map(({ id }) => id),
  );
  state.drafts = state.drafts.filter(({ game }) => game !== sheet.id);
  delete state.games[sheet.id];
  clubMemory(clubId).write(state);
  if (isRemovedFrom(clubId)) forgetClub(clubId);
}

list.addEventListener("click", (click) => {
  // The button that confirms a removal can come up under the thumb that asked for it.
  if (isBounce(lastTap, spotOf(click))) return;
  lastTap = spotOf(click);
  const meaning = /** @type {{ save?: string[], send?: string, remove?: string }} */ (
    meaningOf(/** @type {Node} */ (click.target)) ?? {}
  );
  const ids = meaning.save ?? [meaning.send ?? meaning.remove];
  const games = allUnsent().filter(({ sheet }) => ids.includes(sheet.id));
  if (!games.length) return;
  if (meaning.save) saveSheet(games);
  else if (meaning.send) sendAgain(games[0]);
  else if (doomed === meaning.remove) removeGame(games[0]);
  doomed = meaning.remove ?? "";
  drawList();
});
restoreStorage().then(() => {
  drawList();
  setInterval(drawList, REDRAW_MS);
});
