// What the night puts on a phone: the race after a game, the podium, and tonight's own screen.
import { clubAddress, gameAddress } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { gettext, isolated, ngettext } from "../lib/gettext.js";
import { page } from "../live/page.js";
import { playingAt } from "./evening.js";
import { firstTo, nightHeadline, someOf, stillPlaying, whoNeedsOneMore } from "./phrases.js";
import { gamesFinished, targetPassed } from "./score.js";
import { podium, race } from "./view.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Table } from "../live/state/club.js"
 * @import { Parts } from "../live/view/screen.js"
 * @import { Evening } from "./evening.js"
 * @import { Night } from "./score.js"
 *
 * @typedef {{ score: Child, main: Child, others: Child[], undo: Child }} AfterGame the game's own parts
 */

// With one win more, the next game could end the night again.
const TARGET_RAISED_BY = 2;
const TARGETS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20];

/**
 * @param {Night} night
 * @param {Evening} evening
 * @param {string} id
 * @param {AfterGame} game
 * @returns {Parts}
 */
export function raceScreen(night, evening, id, game) {
  const number = Object.keys(night.counted).indexOf(id) + 1;
  const target = night.target ? firstTo(night.target) : gettext("Set a target");
  const higher = night.players[0].wins + TARGET_RAISED_BY;
  const offer = gettext("Raise the target to %(wins)s", { wins: higher });
  const note = targetPassed(night)
    ? h("button", { tap: { type: "target", value: higher } }, offer)
    : whoNeedsOneMore(night);
  const isOneOfSeveral = evening.tables.some((table) => table.game === id && table.together);
  // It has no room to say who would get up, so those who wait come in with the next tables.
  const again = h("button", { tap: { type: "again", same: true } }, gettext("Play again"));
  const others = isOneOfSeveral ? [again, ...game.others.slice(-1)] : game.others;
  return {
    title: [
      h("h1", {}, gettext("Game %(number)s tonight", { number })),
      " ",
      h("small", {}, h("a", { href: nightAddress() }, target)),
    ],
    below: [
      game.score,
      scrolling(gettext("The race"), race(night)),
      h("p.hint.score", {}, note),
      buttons(isOneOfSeveral ? nextTablesButton(evening) : game.main, [
        ...others,
        endingButton(night),
        game.undo,
      ]),
    ],
  };
}

/**
 * @param {Night} night
 * @param {Table[]} tables
 * @param {AfterGame | null} game null while this phone's game is running
 * @returns {Parts}
 */
export function podiumScreen(night, tables, game) {
  const [top, ...rest] = podium(night);
  const parts = { title: nightHeading(night), top };
  const steps = scrolling(gettext("Tonight"), ...rest);
  if (!game) {
    const note = h("p.hint.score", {}, gettext("This game still counts."));
    const back = h("button.primary", { tap: { type: "close" } }, gettext("Back to the table"));
    return { ...parts, below: [steps, note, buttons(back)] };
  }
  const copy = h("button", { tap: { share: "text" } }, gettext("Copy as text"));
  const wins = h("a.button", { href: nightAddress() }, gettext("The race"));
  const all = buttons(
    gamesFinished(night) > 0 && shareButton("button.primary"),
    [endingButton(night), copy],
    // After `End the night`, Undo would be taken for its way back, and take back a hand.
    [...game.others.slice(-1), wins, !night.word && game.undo],
  );
  const playing = stillPlaying(tables);
  const caution = playing && h("p.hint.score", {}, playing);
  // It follows "Ann wins", who need not be the one who takes the night.
  return { ...parts, guide: gettext("(this game)"), below: [steps, caution, all] };
}

/**
 * @param {Night} night
 * @param {Table[]} tables
 * @param {boolean} isOpened a person opened it, over another screen
 * @returns {Parts}
 */
export function nightScreen(night, tables, isOpened) {
  const [headline, steps, highlights] = podium(night);
  const hasWins = gamesFinished(night) > 0;
  const games = clubAddress(page.clubId, `games?from=${night.date}&to=${night.date}`);
  return {
    title: nightHeading(night),
    top: night.ended ? headline : h("h2.takes", {}, nightHeadline(night)),
    below: [
      scrolling(
        gettext("Tonight"),
        night.ended && steps,
        race(night),
        h("p.hint.needed", {}, whoNeedsOneMore(night)),
        targetField(night),
        tables.length > 1 && h("div.row", {}, ...tables.map(tableLink)),
        highlights,
      ),
      buttons(
        isOpened && h("button.primary", { tap: { type: "close" } }, gettext("Back to the table")),
        [
          (hasWins || night.ended) && endingButton(night),
          hasWins && shareButton("button"),
          h("a.button", { href: games }, gettext("Games")),
        ],
      ),
    ],
  };
}

/** @param {Night} night */
export function targetField({ target }) {
  const offered = [...new Set([...TARGETS, target ?? 1])].sort((one, other) => one - other);
  return h(
    "select",
    {
      "aria-label": gettext("Wins that take the night"),
      input: { type: "target" },
      value: String(target ?? 0),
    },
    h("option", { value: "0" }, gettext("No target tonight")),
    ...offered.map((wins) => h("option", { value: String(wins) }, firstTo(wins))),
  );
}

/** @param {Night} night */
function nightHeading(night) {
  return [
    h("h1", {}, night.club ? isolated(night.club) : gettext("Tonight")),
    " ",
    h("small", {}, ngettext("%(num)s game", "%(num)s games", gamesFinished(night))),
  ];
}

/** @param {Night} night */
function endingButton({ ended }) {
  const label = ended ? gettext("Play on") : gettext("End the night");
  return h("button", { tap: { type: ended ? "play-on" : "end-night" } }, label);
}

/** @param {string} selector */
function shareButton(selector) {
  return h(selector, { tap: { share: "night" } }, gettext("Share the picture"));
}

/** @param {Evening} evening */
function nextTablesButton({ here, tables }) {
  const playing = playingAt(tables);
  const names = someOf(here.filter(({ id }) => playing.includes(id)));
  return h(
    "a.button.primary",
    { href: clubAddress(page.clubId, "tables") },
    h(
      "span",
      {},
      gettext("Next tables"),
      " ",
      names && h("small", {}, gettext("Without %(names)s: still playing", { names })),
    ),
  );
}

/** @param {Table} table */
function tableLink({ number, game, serial }) {
  const label = gettext("Table %(number)s", { number });
  return serial < Infinity && h("a.button", { href: gameAddress(game) }, label);
}

function nightAddress() {
  return clubAddress(page.clubId, "nights/tonight");
}

/**
 * It gives way to the buttons, which stay in view for any number of players.
 * @param {string} label
 * @param {...Child} content
 */
function scrolling(label, ...content) {
  return h(
    "div.tonight",
    { key: "tonight", role: "group", "aria-label": label, tabindex: 0 },
    ...content,
  );
}

/**
 * @param {Child} main
 * @param {...Child[]} rows
 */
function buttons(main, ...rows) {
  return h("div.actions", {}, main, ...rows.map((row) => h("div.row", {}, ...row)));
}
