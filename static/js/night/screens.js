// What the night puts on a phone: the race after a game, and the podium.
import { h } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/gettext.js";
import { gamesFinished, targetPassed } from "./score.js";
import { podium, race } from "./view.js";
import { firstTo, whoNeedsOneMore } from "./phrases.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Night, Table } from "./score.js"
 *
 * @typedef {{ score: Child, main: Child, others: Child[], undo: Child, isOld: boolean }} AfterGame
 *   The game's own parts. `isOld`: the table has gone on to a later game.
 * @typedef {{ end(): void, aim(wins: number): void, share(asText: boolean): void, playOn(): void }} Acts
 */

// With one win more, the next game could end the night again.
const TARGET_RAISED_BY = 2;

/**
 * @param {string} label
 * @param {() => void} run
 */
export function runButton(label, run, selector = "button") {
  // The label is in the tap, so that a button under a finger never takes on another meaning.
  return h(selector, { tap: { run, label } }, label);
}

/**
 * @param {Night} night
 * @param {string} game
 * @param {string} address of the night's page
 */
export function raceHeading(night, game, address) {
  const number = Object.keys(night.counted).indexOf(game) + 1;
  const target = h(
    "a",
    { href: address },
    night.target ? firstTo(night.target) : gettext("Set a target"),
  );
  return [h("h1", {}, gettext("Game %(number)s tonight", { number })), " ", h("small", {}, target)];
}

/**
 * @param {Night} night
 * @param {AfterGame} game
 * @param {Child} nextTables takes the place of the main action
 * @param {Acts} acts
 */
export function raceScreen(night, game, nextTables, acts) {
  const higher = night.players[0].wins + TARGET_RAISED_BY;
  const offer = gettext("Raise the target to %(wins)s", { wins: higher });
  const note = targetPassed(night)
    ? runButton(offer, () => acts.aim(higher))
    : whoNeedsOneMore(night);
  const others = nextTables ? [playAgain(), ...game.others.slice(-1)] : game.others;
  return [
    game.score,
    scrolling(gettext("The race"), race(night)),
    h("p.hint.score", {}, note),
    buttons(nextTables || game.main, [
      ...others,
      runButton(gettext("End the night"), acts.end),
      game.undo,
    ]),
  ];
}

/**
 * @param {Table[]} tables
 * @param {Night} night
 * @param {string} address of the tables' page
 */
export function nextTablesButton(tables, night, address) {
  const playing = tables.filter(({ game }) => !night.counted[game]).length;
  const note = ngettext(
    "%(num)s table is still playing",
    "%(num)s tables are still playing",
    playing,
  );
  return h(
    "a.button.primary",
    { href: address },
    h("span", {}, gettext("Next tables"), playing > 0 && h("small", {}, note)),
  );
}

/** @param {Night} night */
export function podiumHeading(night) {
  return [
    h("h1", {}, night.club ?? gettext("Tonight")),
    " ",
    h("small", {}, ngettext("%(num)s game", "%(num)s games", gamesFinished(night))),
  ];
}

/**
 * @param {Night} night
 * @param {AfterGame | null} game null while this phone's game is running
 * @param {Acts} acts
 * @param {string} address of the night's page
 */
export function podiumScreen(night, game, acts, address) {
  const [headline, ...rest] = podium(night);
  const below = [scrolling(gettext("Tonight"), ...rest)];
  if (!game) {
    const note = h("p.hint.score", {}, gettext("This game still counts."));
    return {
      top: headline,
      below: [
        ...below,
        note,
        buttons(runButton(gettext("Finish the game"), acts.playOn, "button.primary")),
      ],
    };
  }
  const share = runButton(gettext("Share the picture"), () => acts.share(false), "button.primary");
  const copy = runButton(gettext("Copy as text"), () => acts.share(true));
  const page = h("a.button", { href: address }, gettext("The race"));
  const all = buttons(
    gamesFinished(night) > 0 && share,
    [!game.isOld && playAgain(), copy],
    [...game.others.slice(-1), page, game.undo],
  );
  // It follows "Ann wins", who need not be the one who takes the night.
  return { top: headline, guide: gettext("(this game)"), below: [...below, all] };
}

function playAgain() {
  return h("button", { tap: { type: "again" } }, gettext("Play again"));
}

/**
 * It gives way to the buttons, which stay in view for any number of players.
 * @param {string} label
 * @param {...Child} content
 */
function scrolling(label, ...content) {
  return h("div.tonight", { role: "group", "aria-label": label, tabindex: 0 }, ...content);
}

/**
 * @param {Child} main
 * @param {...Child[]} rows
 */
function buttons(main, ...rows) {
  return h("div.actions", {}, main, ...rows.map((row) => h("div.row", {}, ...row)));
}
