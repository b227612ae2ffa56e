// What every simulated evening has: a server, people with phones, real games and bad weather.
import { chanceFrom } from "./chance.js";
import { Clock } from "./clock.js";
import { Oracle } from "./oracle.js";
import { Person } from "./person.js";
import { Phone } from "./phone.js";
import { Server } from "./server.js";

// From the last hand of a game to the first of the next, at the least.
export const SHUFFLE_MS = 75 * 1000;
const STUCK_MS = 20 * 60 * 1000;

class Evening {
  /** The real games, in the order of their dealing: see cards.js. */
  games = [];
  /** Every browser, by its number. */
  phones = [];
  /** Those who hold one. */
  people = [];
  clock = new Clock();

  constructor(seed, scripts, counts, Judge) {
    Object.assign(this, { seed, scripts, chance: chanceFrom(-seed) });
    this.weather = { badness: this.chance.oneOf([0.3, 1, 2]) };
    this.oracle = new Judge(this, counts);
    this.server = new Server(this);
  }

  addPhone() {
    const phone = new Phone(this, this.phones.length);
    this.phones.push(phone);
    return phone;
  }

  addPerson() {
    const person = new Person(this, this.addPhone());
    this.people.push(person);
    this.clock.start(person.live());
    return person;
  }

  /** The cards of a round are on the table, and people set about entering them. */
  lay(game, round) {
    for (const { phone, seat, cards } of this.games[game].rounds[round - 1].entries)
      this.people
        .find((each) => each.phone.number === phone)
        .tasks.push({ game, round, seat, cards });
  }

  *until(what, isSo) {
    const since = this.clock.now;
    while (!isSo()) {
      if (this.clock.now - since > STUCK_MS) this.oracle.fail(`Stuck before ${what}.`);
      yield 1000;
    }
  }

  isAllSent() {
    return this.people.every(({ phone }) => !phone.network.outages && phone.hasSentAll);
  }
}

/** Adds to `counts`. Gives what went wrong, if anything did. */
export async function playEvening(seed, { play, Judge = Oracle }, scripts, counts) {
  const evening = new Evening(seed, scripts, counts, Judge);
  try {
    evening.clock.start(makeTrouble(evening));
    await evening.clock.run(play(evening));
    return null;
  } catch (error) {
    const { story } = evening.oracle;
    // The oracle throws plain errors. Any other kind is a fault in a script.
    if (error.name !== "Error") story.push(error.stack);
    return { seed, reason: error.message, story };
  }
}

function* makeTrouble({ chance, oracle, weather, phones }) {
  for (;;) {
    yield chance.between(1000, 400000 / Math.max(phones.length, 4));
    const phone = chance.oneOf(phones);
    const { network, page } = phone;
    if (network.suffers("outages of one phone", 0.15)) network.cutOff(chance.between(5000, 90000));
    else if (network.suffers("outages of the server", 0.05)) {
      const duration = chance.between(20000, 240000);
      for (const each of phones) each.network.cutOff(duration);
    } else if (weather.badness && page && !network.outages && chance.happens(0.4)) {
      oracle.count("reloads");
      phone.open(page.address, page.history.state);
    }
  }
}
