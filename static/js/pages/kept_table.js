// Opens the game page on a game that the phone holds, or on the seating for a new one.
import { find } from "../lib/dom.js";
import { heldGame, hold, holdingsOf, refreshHoldings } from "../table/away/holdings.js";
import { knownPlayers, openSeating } from "../table/away/seating.js";
import { dealSeated, seatingAfter, sheetFor } from "../table/away/seats.js";
import { changeStored } from "../table/away/stored_table.js";
import { restoreStorage } from "../live/storage/browser_storage.js";
import { clubMemory } from "../live/storage/memory.js";

/** @import { Sheet } from "../rules/sheet.js" */

// After so long without a word, those who had phones at the table have gone.
const SITTING_MS = 3 * 3600 * 1000;
const BOUNCE_MS = 400;
const blank = JSON.parse(document.body.dataset.table ?? "");
const { clubId, urls } = blank;

/**
 * @param {Sheet} game
 * @param {boolean} isAlone this phone has dealt it with no other in reach
 */
function openGame(game, isAlone) {
  const { me, club, heardAt = 0 } = holdingsOf(clubId);
  const gone =
    isAlone || Math.abs(Date.now() - heardAt) > SITTING_MS ? { phones: [], waiting: [] } : {};
  document.body.dataset.table = JSON.stringify({
    ...blank,
    me,
    club: { ...club, ...gone },
    game,
    kept: true,
  });
  for (const link of document.querySelectorAll("header a")) {
    link.setAttribute("href", link.getAttribute("href")?.replace("GAME", game.id) ?? "");
  }
  history.replaceState(null, "", game.version ? urls.game.replace("GAME", game.id) : urls.table);
  import("./game.js");
}

/** @param {string[]} typed on the server's seating page, before the server went */
function seatNewGame(typed) {
  const { roster = [], seating: begun } = holdingsOf(clubId);
  const seating =
    begun && !begun.after && !typed.length ? begun : { ...seatingAfter(), names: typed };
  const games = Object.values(clubMemory(clubId).news()?.games ?? {});
  history.replaceState(null, "", `${urls.table}#seating`);
  document.body.dataset.mode = "seating";
  openSeating(seating, {
    known: knownPlayers(roster, games),
    onChange: () => hold(clubId, { seating }),
    onCancel() {
      hold(clubId, { seating: null });
      find(".to-home").click();
    },
    onDeal(players, rules) {
      const game = sheetFor(players, rules, undefined, { at: Date.now(), luck: Math.random() });
      changeStored(clubId, (state) => dealSeated(state, game, ""), game);
      hold(clubId, { game, seating: null });
      // A thumb that bounces on Deal must not reach the key beneath.
      find("main").style.pointerEvents = "none";
      setTimeout(() => (find("main").style.pointerEvents = ""), BOUNCE_MS);
      openGame(game, true);
    },
  });
}

async function openKeptTable() {
  if (!holdingsOf(clubId).club) await refreshHoldings(clubId, urls.holdings, false);
  if (!holdingsOf(clubId).club) return;
  const [place, query] = location.hash.slice(1).split("?");
  const asked = place.startsWith("game-")
    ? place.slice("game-".length)
    : location.pathname.split("/").pop();
  const game = heldGame(clubId, asked);
  if (game && place !== "seating") openGame(game, false);
  else seatNewGame(new URLSearchParams(query).getAll("name"));
}

restoreStorage().then(openKeptTable);
