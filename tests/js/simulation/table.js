// Four games at one table, where anyone deals and the real games go on, whatever the screens show.
import { chooseRules, dealGame, shareOut } from "./cards.js";
import { chanceFrom } from "./chance.js";
import { SHUFFLE_MS } from "./evening.js";

const GAMES = 4;

export function* playTable(evening) {
  const { games, people, chance, oracle, server, weather } = evening;
  const { size, owners, rules } = planTable(evening);
  const first = server.seat({ size, owners, rules });
  while (people.length < owners.length) evening.addPerson().phone.open(`/games/${first}`);
  oracle.count(`tables with ${kindOfTable(size, owners)}`);

  for (const [game, { rounds }] of games.entries()) {
    if (game && chance.happens(0.1)) yield* chance.oneOf(people).misdeal();
    yield SHUFFLE_MS;
    for (const index of rounds.keys()) {
      yield chance.between(3000, 30000);
      evening.lay(game, index + 1);
      yield* evening.until("a round was tapped in", () =>
        people.every(({ tasks }) => !tasks.length),
      );
    }
    yield* evening.until("the typos were mended", () => people.every(({ isIdle }) => isIdle));
  }

  weather.badness = 0;
  yield* evening.until("every outbox was empty", () => evening.isAllSent());
  // What people discarded or struck out when asked, one of them enters again from the history.
  const [keeper] = people;
  for (const game of games.keys()) {
    if (oracle.isFinished(game)) continue;
    if (!oracle.idOf(game)) oracle.fail(`Game ${game} was never stored.`);
    oracle.count("games finished afterwards");
    keeper.phone.open(`/games/${oracle.idOf(game)}`);
    keeper.tasks = [{ game }];
    const isDone = () => oracle.isFinished(game) && evening.isAllSent();
    yield* evening.until(`game ${game} was finished`, isDone);
    keeper.tasks = [];
    keeper.phone.open(`/games/${oracle.idOf(GAMES - 1)}`);
  }
  // Long enough for the last copy of a request to arrive.
  yield 60000;
  oracle.closeEvening(server.stored);
  for (const { phone } of people) oracle.expectOn(phone, GAMES - 1);
}

/** `owners` holds each phone's seat, or 0. */
function planTable({ seed, games }) {
  const chance = chanceFrom(seed);
  const size = chance.oneOf([2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, chance.between(5, 8)]);
  const seats = Array.from({ length: size }, (_, index) => index + 1);
  const named = chance.oneOf([0, 0.7, 1, 1]);
  const holders = chance.shuffled(seats).slice(0, chance.between(1, 4));
  const owners = holders.map((seat) => (chance.happens(named) ? seat : 0));
  const rules = chooseRules(size, chance);
  while (games.length < GAMES) games.push({ rules, owners, rounds: dealGame(size, rules, chance) });
  for (const game of games) {
    // A phone may spend a game in a pocket.
    const pocketed =
      owners.length > 1 && chance.happens(0.1) && chance.between(0, owners.length - 1);
    shareOut(
      game,
      [...owners.keys()].filter((phone) => phone !== pocketed),
      chance,
    );
  }
  return { size, owners, rules };
}

function kindOfTable(size, owners) {
  if (owners.length === 1) return "one shared phone";
  return owners.filter(Boolean).length === size ? "a phone each" : "some phones";
}
