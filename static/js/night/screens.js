// What the night puts on a phone: the race after a game, the podium, and tonight's own screen.
import { clubAddress, gameAddress } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { gettext, isolated, ngettext } from "../lib/gettext.js";
import { page } from "../live/page.js";
import { confetti } from "../live/view/reveal.js";
import { caption, side } from "../live/view/stage.js";
import { playingAt } from "./evening.js";
import { firstTo, nightHeadline, someOf, stillPlaying, whoNeedsOneMore } from "./phrases.js";
import { gamesFinished, targetPassed } from "./score.js";
import { podium, race } from "./view.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Table } from "../live/state/club.js"
 * @import { AfterGame } from "../live/view/results.js"
 * @import { Parts } from "../live/view/screen.js"
 * @import { Evening } from "./evening.js"
 * @import { Night } from "./score.js"
 */

// With one win more, the next game could end the night again.
const TARGET_RAISED_BY = 2;
const USUAL_TARGETS = [3, 5, 10];
const HIGHEST_TARGET_OFFERED = 50;
const MOST_ON_STAGE = 8;

/**
 * @param {Night} night
 * @param {Evening} evening
 * @param {AfterGame} game
 * @returns {Parts}
 */
export function raceScreen(night, evening, game) {
  const target = night.target ? firstTo(night.target) : gettext("Play to 3 wins?");
  const higher = night.players[0].wins + TARGET_RAISED_BY;
  const offer = ngettext("Play to %(num)s win", "Play to %(num)s wins", higher);
  const raise =
    targetPassed(night) && h("button", { tap: { type: "target", value: higher } }, offer);
  const isOneOfSeveral = evening.tables.some((table) => table.game === game.id && table.together);
  const stake = whoNeedsOneMore(night);
  // It has no room to say who would get up, so those who wait come in with the next tables.
  const again = h("button", { tap: { type: "again", same: true } }, gettext("Play again"));
  const main = isOneOfSeveral ? nextTablesButton(evening) : game.main(stake);
  const others = isOneOfSeveral ? [again] : game.reseat;
  const note = (isOneOfSeveral || game.isOld) && stake && h("p.next", {}, stake);
  return {
    ...game.won(night.players.length > 4 || raise ? 5 : 3),
    title: [
      h("h1", {}, gameTitle(night, evening, game.id)),
      " ",
      h("small", {}, h("a", { href: nightAddress() }, target)),
    ],
    below: [
      game.margin,
      side(
        [game.hands, game.places, race(night), note, raise],
        buttons(main, [...others, game.tie, endingButton(night), game.undo]),
      ),
    ],
  };
}

/**
 * @param {Night} night
 * @param {Evening} evening
 * @param {string} id
 */
function gameTitle(night, { tables }, id) {
  const table = tables.length > 1 && tables.find(({ game }) => game === id);
  return table
    ? gettext("Table %(table)s · game %(game)s", { table: table.number, game: table.played })
    : gettext("Game %(number)s tonight", { number: Object.keys(night.counted).indexOf(id) + 1 });
}

/**
 * @param {Night} night
 * @param {Table[]} tables
 * @param {AfterGame | null} game null while this phone's game is running
 * @param {string} [lastWin] who has won it, as the night's last
 * @returns {Parts}
 */
export function podiumScreen(night, tables, game, lastWin) {
  const [headline, steps, highlights] = podium(night);
  // After `End the night`, Undo would be taken for its way back, and take back a hand.
  const mayUndo = !!game && !night.word;
  // An earlier game, opened to correct it, is not how the night ended.
  const hasJustWon = mayUndo && !game.isOld;
  const parts = {
    title: nightHeading(night),
    top: nightStage(night, [headline, steps], hasJustWon, hasJustWon && game.toMe),
  };
  if (!game) {
    const note = caption(gettext("This game still counts."));
    return { ...parts, below: [note, side([highlights], buttons(backButton()))] };
  }
  const wins = h("a.button", { href: nightAddress() }, gettext("Tonight’s wins"));
  const all = buttons(gamesFinished(night) > 0 && shareButton("button.primary"), [
    endingButton(night),
    wins,
    game.tie,
    mayUndo && game.undo,
  ]);
  return {
    ...parts,
    // A game's winner need not be the one who takes the night.
    said: game.isOld ? undefined : lastWin,
    guide: game.isOld ? gettext("(this game)") : "",
    below: [caption(stillPlaying(tables)), side([hasJustWon && game.hands, highlights], all)],
  };
}

/**
 * @param {Night} night
 * @param {Table[]} tables
 * @param {boolean} isOpened it lies over another screen
 * @returns {Parts}
 */
export function nightScreen(night, tables, isOpened) {
  const [, steps, highlights] = podium(night);
  const hasWins = gamesFinished(night) > 0;
  const isTaken = night.ended && hasWins;
  // A long race goes with the facts, where it can scroll.
  const isRaceOnStage =
    !isTaken && night.players.length > 0 && night.players.length <= MOST_ON_STAGE;
  const picture = (isRaceOnStage && race(night)) || (hasWins ? steps : h("div.shark.hunting"));
  const headline = h("h2.takes", {}, nightHeadline(night));
  const main = isOpened ? backButton() : isTaken && shareButton("button.primary");
  const copy = h("button", { tap: { share: "text" } }, gettext("Copy as text"));
  return {
    title: nightHeading(night),
    top: nightStage(
      night,
      [isRaceOnStage && h("div.shark.hunting.spare"), headline, picture],
      true,
    ),
    below: [
      caption(whoNeedsOneMore(night)),
      side(
        [
          !isRaceOnStage && race(night),
          // A target that has ended the night may have been a slip.
          !night.word && targetField(night),
          tables.length > 1 && h("div.row", {}, ...tables.map(tableLink)),
          highlights,
        ],
        buttons(main, [
          (hasWins || night.ended) && endingButton(night),
          hasWins && (isOpened || !isTaken) && shareButton("button"),
          hasWins && copy,
        ]),
      ),
    ],
  };
}

/**
 * The usual targets are a tap each, and the others are in a list.
 * @param {Night} night
 */
export function targetField({ target, ended }) {
  /**
   * @param {number} value
   * @param {string} label
   */
  const choice = (value, label) =>
    h(
      "button",
      { "aria-pressed": String(value === (target ?? 0)), tap: { type: "target", value } },
      label,
    );
  /** @param {number} wins */
  const said = (wins) => ngettext("%(num)s win", "%(num)s wins", wins);
  const all = Array.from({ length: HIGHEST_TARGET_OFFERED }, (_, index) => index + 1);
  const others = [...new Set([...all, target ?? 1])].filter(
    (each) => !USUAL_TARGETS.includes(each),
  );
  const other = target && others.includes(target) ? String(target) : "";
  const [question, another] = [gettext("How many wins take the night?"), gettext("Other number")];
  return h(
    "div.targets",
    { role: "group", "aria-label": question },
    h("p.hint", { "aria-hidden": "true" }, ended && target ? firstTo(target) : question),
    ...USUAL_TARGETS.map((wins) => choice(wins, said(wins))),
    h(
      "select",
      { class: other && "chosen", "aria-label": another, input: { type: "target" }, value: other },
      h("option", { value: "", disabled: "" }, another),
      ...others.map((wins) => h("option", { value: String(wins) }, said(wins))),
    ),
    choice(0, gettext("Play as long as we like")),
  );
}

/**
 * @param {Night} night
 * @param {Child[]} parts
 * @param {boolean} isOverMore more than the highlights need room under it
 * @param {string | false} [toMe] what this phone's own player reads in place of the status
 */
function nightStage(night, parts, isOverMore, toMe) {
  const isTaken = night.ended && gamesFinished(night) > 0;
  const marks = [isTaken && "taken", isOverMore && "over-more", toMe && "is-me"];
  return h(
    "div.night-stage",
    // The key builds the podium up again when the night ends.
    { class: marks.filter(Boolean).join(" "), key: `night ${isTaken}` },
    ...parts,
    toMe && h("p.to-me", {}, toMe),
    isTaken && confetti(),
  );
}

export function backButton() {
  return h("button.primary", { tap: { type: "close" } }, gettext("Back to my table"));
}

/** @param {Night} night */
function nightHeading(night) {
  const games = clubAddress(page.clubId, `games?from=${night.date}&to=${night.date}`);
  const count = ngettext("%(num)s game", "%(num)s games", gamesFinished(night));
  return [
    h("h1", {}, night.club ? isolated(night.club) : gettext("Tonight")),
    " ",
    h("small", {}, h("a", { href: games }, count)),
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
 * @param {Child} main
 * @param {Child[]} others
 */
function buttons(main, others = []) {
  return h("div.actions", {}, main, others.length > 0 && h("div.row", {}, ...others));
}
