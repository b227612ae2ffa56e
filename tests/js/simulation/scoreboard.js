// The night as counted from the real cards and people, and what every screen must show of it.
import { winnerOf } from "./cards.js";
import { namesIn, screenOf } from "./sight.js";

const PODIUM_STEPS = 3;
const MOST_ON_A_STEP = 4;

/** Everyone who has been dealt in, with their wins, the most first. */
export function raceOf(games) {
  const winners = games.filter(isOver).map((game) => game.players[winnerOf(game) - 1]);
  return [...new Set(games.flatMap(({ players }) => players))]
    .map((player) => ({ player, wins: winners.filter((each) => each === player).length }))
    .sort((one, other) => other.wins - one.wins);
}

export function checkScreens(night) {
  const { oracle } = night;
  const race = raceOf(night.games).map(({ player, wins }) => [player.label, wins]);
  /** Gives a function that compares two lists, whatever their order. */
  const judge = (where) => (what, shown, real) => {
    const [one, other] = [shown, real].map((list) => [...list].sort().join("; "));
    if (one !== other) oracle.fail(`${where} has [${one}] as ${what}, and not [${other}].`);
  };
  for (const player of night.here.filter(({ person }) => person))
    checkPhone(night, race, player, judge(`${player.name}'s phone ${player.person.phone.number}`));
  checkTv(night, race, judge("The TV"));
  checkApi(night, race, judge("The API"));
}

const isOver = ({ laid, rounds }) => laid === rounds.length;
const labelsAt = ({ players }) => players.map(({ label }) => label);
const seated = (labels) => labels.map((label, at) => `${at + 1} ${label}`);

function checkPhone(night, race, player, same) {
  const { page, state } = player.person.phone;
  const { document } = page;
  const screen = screenOf(page);
  same("its trouble", namesIn(document, "#trouble, #hoard").filter(Boolean), []);
  if (!night.games.length) {
    same("its screen", [screen], [player === night.players[0] ? "lobby" : "arrived"]);
    const named = night.here.filter(({ person }) => person).map(({ name }) => name);
    if (screen === "arrived") return same("who is here", namesIn(document, "main bdi"), named);
    const boxes = [...document.querySelectorAll(".filled input")];
    const listed = boxes.map((box) => box.value || box.placeholder);
    return same("the list", listed, labelsAt({ players: night.here }));
  }
  // Someone who waits for a seat may watch any table.
  const game =
    night.tables.find(({ players }) => players.includes(player)) ??
    night.tables.find(({ number }) => night.oracle.idOf(number) === state.showing) ??
    night.tables[0];
  night.oracle.expectOn(player.person.phone, game.number);
  same("its address", [page.address], [`/games/${night.oracle.idOf(game.number)}`]);
  if (isOver(game)) {
    same("its screen", [screen], ["over"]);
    const said = namesIn(document, "#said").map((text) => text.replace(" the last game", ""));
    same("the result", said, [`${labelsAt(game)[winnerOf(game) - 1]} wins`]);
  }
  if (screen === "podium" || isOver(game)) {
    checkPodium(document, night.hasEnded ? race : [], same);
    if (!night.hasEnded) same("the race", raceIn(document), race);
  } else if (screen === "result") {
    const laying = game.rounds[game.laid - 1].seats.map((seat) => labelsAt(game)[seat - 1]);
    same("the round's players", namesIn(document, ".laid .name"), laying);
  } else {
    const tiles = [...document.querySelectorAll(".seats .name")].map((tile) => [
      tile.textContent,
      parseInt(tile.querySelector(".wins")?.getAttribute("aria-label") ?? 0),
    ]);
    const real = labelsAt(game).map((label) => race.find(([each]) => each === label));
    same("the seats and their wins", seated(tiles), seated(real));
  }
}

function checkTv(night, race, same) {
  const { document } = night.tv.page;
  same("the race", raceIn(document), race);
  checkPodium(document, night.hasEnded ? race : [], same);
  if (night.hasEnded) return;
  const shown = namesIn(document, "#show .name");
  const due = night.games.length
    ? night.tables.filter((game) => !isOver(game)).flatMap(stillIn)
    : night.here.filter(({ person }) => person).map(({ name }) => name);
  same(
    "those who play",
    due.filter((label) => shown.includes(label)),
    due,
  );
}

function stillIn(game) {
  return game.rounds[game.laid].seats.map((seat) => labelsAt(game)[seat - 1]);
}

function checkApi({ server, games, oracle, target, hasEnded }, race, same) {
  const { night, stored } = server.api();
  const rows = (runners) => runners.map(({ name, wins }) => [name, wins]);
  same("the race", rows(night.players), race);
  same("the target and the end", [[night.target, night.ended]], [[target, hasEnded]]);
  const champions = race.filter(([, wins]) => hasEnded && wins && wins === race[0][1]);
  same("the champions", rows(night.champions), champions);
  same(
    "the games",
    stored.map(({ id, players }) => [oracle.numberOf(id), players.map(({ name }) => name)]),
    games.map((game) => [game.number, labelsAt(game)]),
  );
}

function raceIn(document) {
  return [...document.querySelectorAll(".race li")].map((row) => namesIn(row, ".name, strong"));
}

/** A crowded step names only some of its people, so those are not compared. */
function checkPodium(document, race, same) {
  const heights = [...new Set(race.map(([, wins]) => wins))].filter(Boolean).slice(0, PODIUM_STEPS);
  const step = (wins, names, isCrowded) => [wins, isCrowded ? "many" : names.sort()];
  const real = heights.map((height) => {
    const names = race.filter(([, wins]) => wins === height).map(([label]) => label);
    return step(height, names, names.length > MOST_ON_A_STEP);
  });
  const shown = [...document.querySelectorAll(".podium li")].map((each) =>
    step(namesIn(each, "strong"), namesIn(each, "bdi"), each.textContent.includes(" more")),
  );
  same("the podium", shown, real);
}
