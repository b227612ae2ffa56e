// The race and the podium, on phones and the TV. templates/night/race.html has the same markup.
import { h } from "../lib/dom.js";
import { colourClass, faceBadge } from "../lib/face.js";
import { nameSaid } from "../lib/names.js";
import { gettext, ngettext } from "../lib/gettext.js";
import { handFaces, tagAmong } from "../live/view/labels.js";
import { nightFaces, podiumSteps } from "./score.js";
import { highlightsOf, nightHeadline } from "./phrases.js";

/** @import { Night } from "./score.js" */

const MOST_PIPS = 20;
const MOST_AT_EASE = 4;
const MOST_IN_ONE_COLUMN = 8;
const LONG_HEADLINE = 45;
const MOST_ON_A_STEP = 4;

/** @param {Night} night */
export function race(night) {
  const { players, target } = night;
  const faces = nightFaces(night);
  const length = Math.max(target ?? 0, players[0]?.wins ?? 0, 1);
  const pips = Math.min(length, MOST_PIPS);
  const names = players.map(nameSaid);
  const rows = players.map((runner, index) => {
    const track = Array.from({ length: pips }, (_, pip) =>
      h("i", { class: pip * length < runner.wins * pips && "won" }),
    );
    return h(
      "li",
      { class: colourClass(faces[runner.id]) },
      faceBadge(faces[runner.id]),
      tagAmong(names, index),
      " ",
      h("span.pips", { "aria-hidden": "true" }, ...track),
      h("strong", {}, runner.wins),
    );
  });
  const isLong = rows.length > MOST_IN_ONE_COLUMN;
  return h(
    "ol.race",
    {
      class: isLong ? "long" : rows.length > MOST_AT_EASE && "crowded",
      "aria-label": gettext("Tonight’s wins"),
    },
    ...rows,
  );
}

/**
 * The headline, the steps and the highlights.
 * @param {Night} night
 */
export function podium(night) {
  const faces = nightFaces(night);
  const steps = podiumSteps(night).map((step, place) => {
    const [{ wins }] = step;
    const shown = step.length > MOST_ON_A_STEP ? step.slice(0, MOST_ON_A_STEP - 1) : step;
    const more = step.length - shown.length;
    return h(
      "li",
      { class: colourClass(faces[step[0].id]) },
      h("div", {}, ...shown.map(({ id }) => faceBadge(faces[id], night.ended && !place))),
      ...shown.map((runner) => h("b", {}, h("bdi", { translate: "no" }, nameSaid(runner)), " ")),
      more > 0 && h("b", {}, gettext("%(count)s more", { count: more }), " "),
      h("span", {}, h("strong", {}, wins), " ", ngettext("win", "wins", wins)),
    );
  });
  const facts = highlightsOf(night).map(({ title, holders, who, detail, cards }) => {
    const hasFaces = holders.length <= MOST_ON_A_STEP;
    const said = h(
      "span",
      {},
      ...(hasFaces ? holders.map((id) => faceBadge(faces[id])) : []),
      h("b", {}, who),
      " ",
      cards.length ? handFaces(cards) : h("small", {}, detail),
    );
    return h(
      "li",
      { class: hasFaces && holders.length > 1 && "shared" },
      h("span", {}, title),
      " ",
      said,
    );
  });
  const headline = nightHeadline(night);
  return [
    h("h2.takes", { class: headline.length > LONG_HEADLINE && "long" }, headline),
    h("ol.podium", { "aria-label": gettext("Podium") }, ...steps),
    h("ul.highlights", {}, ...facts),
  ];
}
