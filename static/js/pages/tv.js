// The TV follows the club from game to game, and says when it may be out of date.
import { find, patch } from "../lib/dom.js";
import { listen } from "../lib/stream.js";
import { isSupported } from "../lib/support.js";
import { gamesFinished } from "../night/score.js";
import { isOver } from "../rules/sheet.js";
import { oddsKeeper } from "../live/odds.js";
import { page, urlOf } from "../live/server.js";
import { tvScreen } from "../live/view/tv.js";

/**
 * @import { Sheet } from "../rules/sheet.js"
 * @import { Club } from "../live/state/state.js"
 */

function watch() {
  let { club } = page;
  /** @type {Record<string, Sheet>} */
  let games = page.game ? { [page.game.id]: page.game } : {};
  // With no table tonight, as just after 06:00, the last game stays on show.
  let watched = Object.keys(games);
  let linked = true;
  // A hand in a game that runs on after the night's end takes the podium down, until that game is over.
  let isPlayingOn = false;
  const oddsOf = oddsKeeper(page.urls.odds, draw);

  function draw() {
    const game = games[watched[0]] ?? null;
    // The next game is on its way.
    if (watched.length && !game && linked) return;
    const odds = game && linked && club.tables.length < 2 ? oddsOf(game) : {};
    const podiumIsUp = club.night.ended && gamesFinished(club.night) > 0 && !isPlayingOn;
    const { scene, title, show, side } = tvScreen({ club, game, games, linked, podiumIsUp, odds });
    document.body.dataset.scene = scene;
    patch(find("#heading"), title);
    patch(find("#show"), show);
    patch(find("#side"), side);
  }

  /** @param {Sheet} game */
  function takeGame(game) {
    if (club.night.ended && game.version > games[game.id]?.version) isPlayingOn = !isOver(game);
    games[game.id] = game;
  }

  /** @param {Club} news */
  function takeClub(news) {
    // A new invite needs a new QR code.
    if (news.invite !== club.invite) location.reload();
    if (!news.night.ended) isPlayingOn = false;
    club = news;
    if (followTables()) reconnect();
  }

  /** Whether the tables now have other games. */
  function followTables() {
    const before = String(watched);
    if (club.tables.length) watched = club.tables.map(({ game }) => game);
    games = Object.fromEntries(Object.entries(games).filter(([id]) => watched.includes(id)));
    return String(watched) !== before;
  }

  followTables();
  const reconnect = listen({
    address: () => urlOf("live", watched.join("&game=")),
    onFrame(kind, data) {
      if (kind === "game") takeGame(data);
      else takeClub(data);
      draw();
    },
    onLink(up) {
      linked = up;
      draw();
    },
    onGone: () => location.reload(),
  });
  draw();
}

// No script can call off the plain page's refresh, so the live view is a page of its own.
const isPlainPage = document.querySelector("meta[http-equiv=refresh]");
if (isSupported() && isPlainPage) location.replace(page.urls.tv);
else if (isSupported()) watch();
