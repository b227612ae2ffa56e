// The page of several tables: counts the people, shows arrivals, and follows a deal.
import { find } from "../lib/dom.js";
import { isLeaving } from "../lib/leaving.js";
import { tendMenu } from "../lib/menu.js";
import { listen } from "../lib/stream.js";
import { ngettext } from "../lib/gettext.js";
import { gamesFinished } from "../night/score.js";

const form = /** @type {HTMLFormElement} */ (find("#dealing"));
/** @type {{ me: string | null, finished: number, ended: boolean, podium: string, live: string, table: string }} */
const { me, finished, ended, podium, live, table } = JSON.parse(document.body.dataset.page ?? "");
let touched = Boolean(document.querySelector("[role=alert]"));
/** @type {string | undefined} */
let shown;

function countPeople() {
  const fields = new FormData(form);
  const names = String(fields.get("newcomers"))
    .split("\n")
    .filter((line) => line.trim());
  const people = fields.getAll("player").length + names.length;
  find("#count").textContent = ngettext("%(num)s person", "%(num)s people", people);
}

/**
 * @param {object} club
 * @param {import("../night/score.js").Night} club.night
 * @param {{ serial: number, players: string[] }[]} club.tables
 * @param {object[]} club.waiting
 */
function hear({ night, tables, waiting }) {
  if (isLeaving()) return;
  const seen = Number(new FormData(form).get("seen"));
  const dealt = tables.filter(({ serial }) => serial > seen);
  const now = JSON.stringify([tables, waiting]);
  shown = shown ?? now;
  const isOutdated = now !== shown || dealt.length || gamesFinished(night) !== finished;
  if (dealt.some(({ players }) => me && players.includes(me))) location.assign(table);
  else if (!touched && night.ended && !ended) location.assign(podium);
  else if (!touched && isOutdated) location.reload();
}

tendMenu();
countPeople();
form.addEventListener("input", countPeople);
form.addEventListener("input", () => (touched = true));
listen({
  address: () => live,
  onFrame: (_kind, club) => hear(club),
  onLink: () => {},
  onGone: () => location.reload(),
});
