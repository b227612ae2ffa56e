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
export async function playEvening(seed, script, counts) {
  const chance = chanceFrom(-seed);
  const evening = {
    plan: planEvening(seed),
    script,
    chance,
    clock: new Clock(),
    weather: { badness: chance.oneOf([0.3, 1, 2]) },
  };
  evening.oracle = new Oracle(evening, counts);
  try {
    evening.server = new Server(evening);
    const phones = evening.plan.phones.map((_, number) => new Phone(evening, number));
    const people = phones.map((phone) => new Person(evening, phone));
    evening.oracle.phones = phones;
    for (const person of people) evening.clock.start(person.live());
    evening.clock.start(makeTrouble(evening, phones));
    await evening.clock.run(playGames(evening, people));
    return null;
  } catch (error) {
    const { size, phones, rules } = evening.plan;
    const story = [...evening.oracle.story, JSON.stringify({ size, phones, rules })];
    // The oracle throws plain errors. Any other kind is a fault in a script.
    if (error.name !== "Error") story.push(error.stack);
    return { seed, reason: error.message, story };
  }
}

function* makeTrouble({ chance, oracle, weather }, phones) {
  for (;;) {
    yield chance.between(1000, 100000);
    const phone = chance.oneOf(phones);
    const { network, page } = phone;
    if (!weather.badness) return;
    if (network.suffers("outages of one phone", 0.15)) network.cutOff(chance.between(5000, 90000));
    else if (network.suffers("outages of the server", 0.05)) {
      const duration = chance.between(20000, 240000);
      for (const each of phones) each.network.cutOff(duration);
    } else if (page && !network.outages && chance.happens(0.4)) {
      oracle.count("reloads");
      phone.open(page.address);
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

  oracle.count(`tables with ${kindOfTable(plan)}`);
  for (const [game, rounds] of plan.games.entries()) {
    if (game && chance.happens(0.1)) yield* chance.oneOf(people).misdeal();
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
  const isAllSent = () => phones.every(({ network, hasSentAll }) => !network.outages && hasSentAll);
  yield* until("every outbox was empty", isAllSent);
  // What people discarded or struck out when asked, one of them enters again from the history.
  const [keeper] = people;
  for (const game of plan.games.keys()) {
    if (oracle.isFinished(game)) continue;
    if (!oracle.idOf(game)) oracle.fail(`Game ${game} was never stored.`);
    oracle.count("games finished afterwards");
    keeper.phone.open(`/games/${oracle.idOf(game)}`);
    keeper.tasks = [{ game }];
    yield* until(`game ${game} was finished`, () => oracle.isFinished(game) && isAllSent());
    keeper.tasks = [];
    keeper.phone.open(`/games/${oracle.idOf(plan.games.length - 1)}`);
  }
  // Long enough for the last copy of a request to arrive.
  yield 60000;
  oracle.closeEvening(server.ask("history"));
}

function kindOfTable({ size, phones }) {
  if (phones.length === 1) return "one shared phone";
  return phones.filter(Boolean).length === size ? "a phone each" : "some phones";
}
