// One table's evening: the real games go on, whatever the screens show.
import { planEvening } from "./cards.js";
import { chanceFrom } from "./chance.js";
import { Clock } from "./clock.js";
import { Oracle } from "./oracle.js";
import { Person } from "./person.js";
import { Phone } from "./phone.js";
import { Server } from "./server.js";

// From the last hand of a game to the first of the next, at the least.
const SHUFFLE_MS = 75 * 1000;
const STUCK_MS = 20 * 60 * 1000;

/** Adds to `counts`. Gives what went wrong, if anything did. */
export function playEvening(seed, counts) {
  const chance = chanceFrom(-seed);
  const evening = {
    plan: planEvening(seed),
    chance,
    clock: new Clock(),
    weather: { badness: chance.oneOf([0.3, 1, 2]) },
  };
  evening.oracle = new Oracle(evening, counts);
  try {
    evening.server = new Server(evening);
    const people = evening.plan.phones.map(
      (_, number) => new Person(evening, new Phone(evening, number)),
    );
    for (const person of people) evening.clock.start(person.live());
    evening.clock.start(
      makeTrouble(
        evening,
        people.map(({ phone }) => phone),
      ),
    );
    evening.clock.run(playGames(evening, people));
    return null;
  } catch (error) {
    return { seed, reason: error.message, story: [...evening.oracle.story(), error.stack] };
  }
}

function* makeTrouble({ chance, oracle, weather }, phones) {
  for (;;) {
    yield chance.between(1000, 100000);
    const phone = chance.oneOf(phones);
    if (!weather.badness) return;
    if (phone.suffers("outages of one phone", 0.15)) phone.cutOff(chance.between(5000, 200000));
    else if (phone.suffers("outages of the server", 0.05)) {
      const duration = chance.between(20000, 400000);
      for (const each of phones) each.cutOff(duration);
    } else if (!phone.outages && chance.happens(0.4)) {
      oracle.count("reloads");
      phone.open();
    }
  }
}

function* playGames(evening, people) {
  const { plan, chance, oracle, clock, server, weather } = evening;
  const phones = people.map(({ phone }) => phone);

  function* until(what, isSo) {
    const since = clock.now;
    while (!isSo()) {
      if (clock.now - since > STUCK_MS) oracle.fail(`Stuck before ${what}.`);
      yield 1000;
    }
  }

  for (const [game, rounds] of plan.games.entries()) {
    yield SHUFFLE_MS;
    for (const [index, { entries }] of rounds.entries()) {
      yield chance.between(3000, 30000);
      for (const { phone, seat, cards } of entries)
        people[phone].tasks.push({ game, round: index + 1, seat, cards });
      yield* until("a round was tapped in", () => people.every(({ tasks }) => !tasks.length));
    }
    yield* until("the typos were mended", () =>
      people.every(({ tasks, typos }) => !tasks.length && !typos),
    );
  }

  weather.badness = 0;
  const isAllSent = () => phones.every(({ outages, state }) => !outages && !state.outbox.length);
  yield* until("every outbox was empty", isAllSent);
  // What people discarded or struck out when asked, one of them enters again from the history.
  const [keeper] = people;
  for (const game of plan.games.keys()) {
    if (oracle.isFinished(game)) continue;
    if (!oracle.idOf(game)) oracle.fail(`Game ${game} was never stored.`);
    oracle.count("games finished afterwards");
    keeper.phone.open(oracle.idOf(game));
    keeper.tasks = [{ game, isOver: true }];
    yield* until(`game ${game} was finished`, () => oracle.isFinished(game) && isAllSent());
    keeper.tasks = [];
    keeper.phone.open(oracle.idOf(plan.games.length - 1));
  }
  // Long enough for the last copy of a request to arrive.
  yield 60000;
  oracle.closeEvening(server.ask("history"), phones, server);
}
