// Reads nights with the games that a phone holds, and writes the score that the phone would show.
import "./blank_page.js";
import { readFileSync } from "node:fs";
import { withOwnGames } from "../../static/js/night/tonight.js";
import { podiumSteps, sharksFavourite } from "../../static/js/night/score.js";
import { sumOf } from "../../static/js/rules/cards.js";

const ids = (players = []) => players.map(({ id }) => id);
const feat = (found) => found && [found.figure, found.holders.toSorted()];

const scores = JSON.parse(readFileSync(0, "utf8")).map(({ heard, sheets }) => {
  const night = withOwnGames(heard, sheets);
  return {
    race: night.players.map(({ id, number, wins }) => [id, number, wins]),
    ended: night.ended,
    leaders: ids(podiumSteps(night)[0]),
    highlights: [night.bestHand, night.closestEscape, sharksFavourite(night)].map(feat),
    points_of_best_cards: sumOf(night.bestCards),
  };
});
process.stdout.write(JSON.stringify(scores));
