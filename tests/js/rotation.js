// Reads finished games with their club's frame, and writes the next game that the phone would deal.
import { readFileSync } from "node:fs";
import { rematchOf } from "../../static/js/rules/dealing.js";
import { nextPlayers } from "../../static/js/rules/rotation.js";

const dealt = JSON.parse(readFileSync(0, "utf8")).map(({ sheet, club }) => {
  const { players, dealer } = rematchOf(sheet, "next", nextPlayers(sheet, club));
  return [players.map(({ name }) => name), dealer];
});
process.stdout.write(JSON.stringify(dealt));
