// Lists the games that only this phone has, and mends or saves those that the server refuses.
import { find, h, meaningOf, patch } from "../lib/dom.js";
import { nameSaid } from "../lib/names.js";
import { gettext, isolated, listed } from "../lib/gettext.js";
import { forgetClub, heldClubs, holdingsOf } from "../table/away/holdings.js";
import { scoreSheet } from "../table/away/score_sheet.js";
import { knownPlayers, openSeating } from "../table/away/seating.js";
import { reseat, seatingAfter } from "../table/away/seats.js";
import { changeStored, storedTable } from "../table/away/stored_table.js";
import { overlay, questionIn, unsentGames } from "../live/outbox/overlay.js";
import { withdraw } from "../live/outbox/queue.js";
import { handsOn, isOver, winnerOf } from "../rules/sheet.js";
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
 * @property {boolean} isHeldBack it was saved for someone to import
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

/** @returns {Unsent[]} */
function allUnsent() {
  return heldClubs().flatMap((clubId) => {
    const state = storedTable(clubId);
    if (!state) return [];
    return unsentGames(state).map((id) => {
      const requests = state.outbox.filter(({ game }) => game === id);
      let cause = "";
      const isHeldBack = requests.some(({ doubt }) => doubt?.tag === "refused" && doubt.saved);
      for (const request of requests) {
        if (request.doubt?.tag !== "refused") continue;
        cause = request.doubt.detail;
        delete request.doubt;
      }
      const asks = !!questionIn(overlay(state, id));
      // Another phone may have abandoned it, which would keep this one's hands off the sheet.
      state.games[id].abandoned = false;
      const dealtAt = requests[0].kind === "deal" ? requests[0].dealtAt : undefined;
      return { clubId, sheet: overlay(state, id).sheet, dealtAt, cause, isHeldBack, asks };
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
      h("p", { role: "status" }, gettext("No game is waiting to be sent.")),
      home,
    ]);
  }
  const { removed, urls } = holdingsOf(games[0].clubId);
  const finished = games.filter(({ sheet }) => winnerOf(sheet)).map(({ sheet }) => sheet.id);
  const isHeldUp = games.some(({ asks, cause }) => asks || cause);
  let why = gettext("They go up by themselves, in this order, when the server answers.");
  if (isHeldUp) why = gettext("A game needs your answer, and later ones wait behind it.");
  if (removed) {
    why = gettext(
      "This phone is no longer in the club. Join it again and the games go up, or save them for someone to import.",
    );
  }
  const onward = removed
    ? h("a.button.primary", { href: list.dataset.join }, gettext("Join with a code"))
    : urls &&
      h(
        "a.button",
        { class: !isHeldUp && "primary", href: urls.table },
        gettext("Back to the table"),
      );
  patch(list, [
    h("p", { class: removed && "alert", role: "status" }, why),
    onward,
    finished.length > 1 &&
      h("button", { tap: { save: finished } }, gettext("Save all finished games as one sheet")),
    ...games.map(gamePanel),
    h(
      "p.hint",
      {},
      gettext("Safari may clear a site that is left unused for a week, unsent games included."),
    ),
  ]);
}

/** @param {Unsent} game */
function gamePanel({ clubId, sheet, dealtAt, cause, isHeldBack, asks }) {
  const { id } = sheet;
  const { removed, urls } = holdingsOf(clubId);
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
    : gettext("Not finished, so the import will not take it");
  const atTable = urls && `${urls.table}#game-${id}`;
  const isRunning = !(isOver(sheet) || asks || cause || removed);
  const isCopied = saved.has(id) || isHeldBack;
  const mayRemove = hasHands ? (cause || removed) && isCopied : dealtAt || cause || removed;
  const removal =
    doomed === id ? gettext("Yes, remove it for good") : gettext("Remove from this phone");
  const onward = isHeldBack
    ? h("button", { tap: { send: id } }, gettext("It was not imported: send it"))
    : h("button.primary", { tap: { mend: id } }, gettext("Change the players"));
  return h(
    "section.panel.stack",
    { key: id },
    h("h2", {}, listed(sheet.players.map((player) => isolated(nameSaid(player))))),
    h("p.hint", {}, [when, winner || cause || removed ? result : ""].filter(Boolean).join(" · ")),
    cause && !removed && h("p.alert", { role: "alert" }, cause),
    cause && dealtAt && !removed && onward,
    asks &&
      atTable &&
      h("a.button.primary", { href: atTable }, gettext("Answer a question about it")),
    isRunning && atTable && h("a.button", { href: atTable }, gettext("Finish the game")),
    hasHands && h("button", { tap: { save: [id] } }, gettext("Save as a score sheet")),
    mayRemove &&
      !isHeldBack &&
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
  for (const game of games) {
    saved.add(game.sheet.id);
    if (holdingsOf(game.clubId).removed && winnerOf(game.sheet)) holdBack(game);
  }
}

/**
 * Someone may import the sheet, so the game must not also go up unasked if the phone joins again.
 * @param {Unsent} game
 */
function holdBack({ clubId, sheet }) {
  const detail = gettext(
    "This game was saved as a score sheet. If that was imported, remove the game from this phone.",
  );
  changeStored(clubId, (state) => {
    const deal = state.outbox.find(({ game, kind }) => game === sheet.id && kind === "deal");
    if (deal) deal.doubt = { tag: "refused", detail, gone: false, saved: true };
  });
}

/** @param {Unsent} game */
function sendAnyway({ clubId, sheet }) {
  changeStored(clubId, ({ outbox }) => {
    for (const request of outbox) if (request.game === sheet.id) delete request.doubt;
  });
}

/** @param {Unsent} game */
function mendPlayers({ clubId, sheet }) {
  const seating = seatingAfter(sheet);
  // Only the roster counts: one of the game's own players is the likely cause.
  const known = knownPlayers(holdingsOf(clubId).roster ?? [], []);
  // Their old name would found a new player.
  for (const [index, { id, guest }] of sheet.players.entries()) {
    const isGone = !guest && !id.startsWith("new-") && !known.some((player) => player.id === id);
    if (isGone) seating.names[index] = "";
  }
  openSeating(seating, {
    known,
    mending: true,
    onCancel: drawList,
    onDeal(players) {
      changeStored(clubId, (state) => reseat(state, sheet.id, players));
      drawList();
    },
  });
}

/** @param {Unsent} game */
function removeGame({ clubId, sheet }) {
  changeStored(clubId, (state) => {
    withdraw(
      state,
      state.outbox.filter(({ game }) => game === sheet.id).map(({ id }) => id),
    );
    state.drafts = state.drafts.filter(({ game }) => game !== sheet.id);
    delete state.games[sheet.id];
  });
  if (holdingsOf(clubId).removed) forgetClub(clubId);
}

list.addEventListener("click", (click) => {
  // The button that confirms a removal can come up under the thumb that asked for it.
  if (isBounce(lastTap, spotOf(click))) return;
  lastTap = spotOf(click);
  const meaning =
    /** @type {{ save?: string[], mend?: string, send?: string, remove?: string }} */ (
      meaningOf(/** @type {Node} */ (click.target)) ?? {}
    );
  const ids = meaning.save ?? [meaning.mend ?? meaning.send ?? meaning.remove];
  const games = allUnsent().filter(({ sheet }) => ids.includes(sheet.id));
  if (!games.length) return;
  if (meaning.save) saveSheet(games);
  else if (meaning.mend) mendPlayers(games[0]);
  else if (meaning.send) sendAnyway(games[0]);
  else if (doomed === meaning.remove) removeGame(games[0]);
  doomed = meaning.remove ?? "";
  drawList();
});
restoreStorage().then(() => {
  drawList();
  setInterval(drawList, REDRAW_MS);
});
