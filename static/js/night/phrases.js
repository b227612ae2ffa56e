// A night in sentences, for the screens, the picture and the text alike.
import { nameSaid } from "../lib/names.js";
import { gettext, isolated, listed, ngettext } from "../lib/gettext.js";
import { gamesFinished, oneWinShort, podiumSteps, sharksFavourite } from "./score.js";

/**
 * @typedef {import("./score.js").Night} Night
 * @typedef {import("./score.js").Named} Named
 * @typedef {{ title: string, holders: string[], who: string, detail: string, cards: string[] }} Highlight
 */

const MOST_NAMED = 4;

/**
 * A list that stays short enough for a sentence.
 * @param {Named[]} players
 */
export function someOf(players) {
  const names = players.map((player) => isolated(nameSaid(player)));
  if (names.length <= MOST_NAMED) return listed(names);
  const named = names.slice(0, MOST_NAMED - 1);
  return listed([...named, gettext("%(count)s more", { count: names.length - named.length })]);
}

/** @param {Night} night */
export function nightHeadline(night) {
  const [leaders] = podiumSteps(night);
  if (!leaders) return night.ended ? gettext("No game was finished") : gettext("No wins yet");
  const name = someOf(leaders);
  if (leaders.length === 1) {
    return night.ended
      ? gettext("%(name)s takes the night", { name })
      : gettext("%(name)s leads", { name });
  }
  return night.ended
    ? gettext("%(names)s share the night", { names: name })
    : gettext("%(names)s share the lead", { names: name });
}

/** @param {Night} night */
export function whoNeedsOneMore(night) {
  const close = oneWinShort(night);
  if (close.length > 1) return gettext("%(names)s need one more", { names: someOf(close) });
  return close.length ? gettext("%(name)s needs one more", { name: someOf(close) }) : "";
}

/** @param {number} wins */
export function firstTo(wins) {
  return ngettext("First to %(num)s win", "First to %(num)s wins", wins);
}

/** @param {string} date such as 2026-03-06 */
export function dateSaid(date) {
  const noon = new Date(`${date}T12:00`);
  const { locale } = document.documentElement.dataset;
  return noon.toLocaleDateString(locale, { day: "numeric", month: "long", year: "numeric" });
}

/** @param {Night} night */
export function dateAndGames(night) {
  const games = ngettext("%(num)s game", "%(num)s games", gamesFinished(night));
  return `${dateSaid(night.date)} · ${games}`;
}

/**
 * @param {Night} night
 * @returns {Highlight[]}
 */
export function highlightsOf(night) {
  const { bestHand, closestEscape } = night;
  const favourite = sharksFavourite(night);
  /** @param {import("./score.js").Feat} feat */
  const heldBy = ({ holders }) => ({
    holders,
    who: someOf(night.players.filter(({ id }) => holders.includes(id))),
  });
  const found = [];
  if (bestHand) {
    found.push({
      title: gettext("Best hand"),
      ...heldBy(bestHand),
      detail: ngettext("%(num)s point", "%(num)s points", bestHand.figure),
      cards: bestHand.holders.length === 1 ? night.bestCards : [],
    });
  }
  if (closestEscape) {
    const points = closestEscape.figure;
    const detail = points
      ? ngettext("by %(num)s point", "by %(num)s points", points)
      : gettext("on a tie");
    found.push({ title: gettext("Closest escape"), ...heldBy(closestEscape), detail, cards: [] });
  }
  if (favourite) {
    const detail =
      favourite.figure === 1
        ? gettext("first out once")
        : ngettext("first out %(num)s time", "first out %(num)s times", favourite.figure);
    found.push({ title: gettext("Shark’s favourite"), ...heldBy(favourite), detail, cards: [] });
  }
  return found;
}

/**
 * Their games still count, so the champion may change. Empty if there are none.
 * @param {{ running: boolean }[]} tables
 */
export function stillPlaying(tables) {
  const playing = tables.filter(({ running }) => running).length;
  if (!playing) return "";
  return ngettext("%(num)s table is still playing", "%(num)s tables are still playing", playing);
}
