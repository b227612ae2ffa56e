// A whole night, from the host's first tap to the podium. People sit where the dealer's screen says.
import { claimSeat, giveName } from "./arriving.js";
import { chooseRules, dealGame, otherFinal, shareOut } from "./cards.js";
import { SHUFFLE_MS } from "./evening.js";
import {
  addPlayer,
  chooseInLobby,
  playAgain,
  sendHome,
  startFromLobby,
  tapText,
  undoDeal,
} from "./hosting.js";
import { checkScreens, raceOf } from "./scoreboard.js";

const NAMES = "Ann Bob Cyril Dee Eve Fritz Gus Hal Ida Jo Kim Lou Max Nora Otto Pia".split(" ");
// A screen has this long to notice a stalled stream, and to catch up.
const QUIET_MS = 10000;
const CROWD = 8;
const USUAL_TABLE = 4;

export function* playNight(evening) {
  const night = new Night(evening);
  yield* night.gather();
  while (yield* night.goOn());
  evening.oracle.closeEvening(evening.server.stored);
  evening.oracle.count("nights");
}

class Night {
  /** Real people: a `name`, the `label` that the club knows them by, and with a phone a `person`. */
  players = [];
  /** Each real table's latest game. */
  tables = [];
  target = null;
  /** True once they have ended the night, and false once they play on past the target. */
  word = null;
  /** Since the last quiet moment: "arrival", "name", "claim", "gone", or "doubt" if no one may deal before the next. */
  news = new Set();
  /** Who last told the app that someone had gone. */
  teller = null;
  /** The games that had been dealt by the last quiet moment. */
  #settled = [];

  constructor(evening) {
    Object.assign(this, evening, { evening });
    this.rules = chooseRules(2, this.chance);
  }

  get here() {
    return this.players.filter(({ hasGone }) => !hasGone);
  }

  get hasEnded() {
    return this.word ?? this.#isTargetReached();
  }

  *gather() {
    const { chance, evening } = this;
    const size = this.seed % 3 === 1 ? chance.between(CROWD, CROWD + 3) : chance.between(2, 6);
    // After so many games they want to go home.
    this.length = size < CROWD ? chance.between(3, 5) : chance.between(4, 7);
    const host = this.#newPlayer();
    const { phone } = (host.person = evening.addPerson());
    phone.submit("/", "#start");
    yield* evening.until("the lobby opened", () => phone.page);
    const [code, link] = [".code", ".more p:nth-child(2) .link"].map(
      (selector) => phone.page.document.querySelector(`.invitation ${selector}`).textContent,
    );
    this.invite = new URL(link).pathname;
    this.tv = evening.addPhone();
    this.tv.submit("/tv", "form[action='/tv']", { code });
    host.person.errands.push(giveName(host));
    const phoneless = Math.min(chance.oneOf([0, 1, 2, 2, 2]), size - 1);
    while (this.players.length < size - phoneless) this.#scan(this.#newPlayer());
    while (this.players.length < size)
      host.person.errands.push(addPlayer(this.#newPlayer(), chance.happens(0.8)));
    this.target = chance.oneOf([null, 2, 2, size < 4 ? 3 : 1]);
    host.person.errands.push(...chooseInLobby(this.rules, this.target));
    yield* this.#beQuiet();
    yield* this.#deal([host], startFromLobby);
  }

  /** A round at every table, or what comes between two games. False when the night is over. */
  *goOn() {
    const { chance, evening } = this;
    const running = this.tables.filter(isRunning);
    if (running.length) yield* this.#playRound(running);
    if (chance.happens(this.tables.some(isRunning) ? 0.25 : 0.4)) yield* this.#beQuiet();
    const finished = this.tables.filter((game) => !isRunning(game));
    if (!finished.length) return true;

    yield* evening.until("the typos were mended", () => this.people.every(({ isIdle }) => isIdle));
    const isAllOver = finished.length === this.tables.length;
    const isLate = this.games.length >= this.length;
    if (this.hasEnded || isLate) {
      yield* this.#beQuiet();
      return !isAllOver || (yield* this.#meetTheEnd(isLate));
    }
    const table = chance.oneOf(finished);
    const wasMisread = chance.happens(0.15);
    if (wasMisread)
      yield* this.#correct(chance.oneOf(this.games.filter((game) => !isRunning(game))));
    else if (chance.happens(0.15)) yield* this.#goHome(table);
    else if (isAllOver || chance.happens(0.4)) yield* this.#dealAfter(table, isAllOver);
    return true;
  }

  /** The dealer's screen has seated these tables. Gives the number of the game of `own`. */
  sitDown(tables, own, after) {
    const { chance, oracle } = this;
    for (const labels of tables) {
      // Two people have tapped at once.
      if (this.tables.some((game) => !game.laid && String(game.labels) === String(labels)))
        continue;
      const players = this.#playersCalled(labels, after);
      const busy = this.tables.filter(isRunning).flatMap((game) => game.players);
      if (players.some((each, at) => !each || busy.includes(each) || players.indexOf(each) < at))
        oracle.fail(`The dealer's screen seats ${labels}, who are not all free.`);
      const owners = [];
      for (const [at, { person }] of players.entries())
        if (person) owners[person.phone.number] = at + 1;
      const phones = Object.keys(owners).map(Number);
      const rules = { ...this.rules, deal: players.length > 4 ? "reshuffle" : "classic" };
      const mayLeave = (seat) => this.#mayLeave(players[seat - 1], players);
      const leavesIn = chance.happens(0.15) && chance.between(1, players.length - 1);
      const rounds = dealGame(players.length, rules, chance, { leavesIn, mayLeave });
      const number = this.games.length;
      const game = { number, rules, owners, rounds, players, labels, laid: 0 };
      game.isUnsettled = [...this.news].some((each) => each !== "arrival");
      shareOut(game, phones, chance);
      this.games.push(game);
      this.tables = [
        ...this.tables.filter((each) => (after ? each !== after : isRunning(each))),
        game,
      ];
      oracle.nameGame(`new-${number}-${this.clock.now}`, number);
      oracle.tell(null, `is to get game ${number} of ${players.map(({ name }) => name)}`);
    }
    const idle = this.here.filter(
      (each) => !this.tables.some(({ players }) => players.includes(each)),
    );
    if (tables.length > 1 && idle.length) oracle.fail(`The tables leave out ${idle[0].name}.`);
    return this.games.findLast(({ labels }) => String(labels) === String(own)).number;
  }

  /** Someone dealt in beside the guest that they were leaves that seat to whoever had it. */
  #playersCalled(labels, after) {
    return labels.map((label, at) => {
      const player = this.here.find(({ name, guest }) => label === name || label === guest);
      if (label !== player?.name || !labels.includes(player.guest)) return player;
      this.oracle.count("claimers dealt in beside themselves");
      this.news.add("doubt");
      return after.players[at];
    });
  }

  *#playRound(running) {
    const { chance, evening, oracle } = this;
    const leaving = running.filter(({ rounds, laid }) => rounds[laid].left);
    if (leaving.length) yield* this.#beQuiet();
    else if (chance.happens(0.15)) this.#arrive();
    yield chance.between(3000, 30000);
    for (const game of leaving) {
      oracle.count("forfeits");
      game.isUnsettled = true;
      this.#report(game.players[game.rounds[game.laid].left - 1], game);
    }
    for (const game of running) evening.lay(game.number, ++game.laid);
    yield* evening.until("a round was tapped in", () =>
      this.people.every(({ tasks }) => !tasks.length),
    );
    // The table does not wait for whoever is now getting their phone out.
    if (chance.happens(0.1)) this.#arrive();
  }

  /** A latecomer, or someone who has been playing with no phone. They may tap another's seat first. */
  #arrive() {
    const { chance, oracle, news } = this;
    const hasPlayed = (player) => this.#settled.some(({ players }) => players.includes(player));
    const phoneless = this.here.filter((player) => !player.person && hasPlayed(player));
    const isLate = this.players.length < 12 && chance.happens(0.3);
    if (news.size || !(isLate || phoneless.length)) return;
    const player = isLate ? this.#newPlayer() : chance.oneOf(phoneless);
    const others = phoneless.filter((each) => each !== player && each.guest);
    const mistaken = (isLate || player.guest) && chance.happens(0.8) && chance.oneOf(others);
    this.#scan(player);
    oracle.count(isLate ? "latecomers" : player.guest ? "claims" : "typed names taken up");
    if (isLate && !mistaken) return void news.add("arrival");
    news.add(mistaken ? "doubt" : player.guest ? "claim" : "name");
    if (player.guest || mistaken) player.person.errands.push(claimSeat(player, mistaken));
    player.label = player.name;
    for (const game of this.tables) {
      game.isUnsettled = true;
      const seat = game.players.indexOf(player) + 1;
      const later = game.rounds.slice(game.laid + 1).flatMap(({ entries }) => entries);
      for (const entry of later) if (entry.seat === seat) entry.phone = player.person.phone.number;
    }
  }

  *#dealAfter(table, isAllOver) {
    const { chance, news } = this;
    const isSeveral = this.tables.length > 1;
    const fromLobby =
      isAllOver && chance.happens(this.here.length >= CROWD || isSeveral ? 0.7 : 0.15);
    const staying = table.players.filter(({ hasGone }) => !hasGone);
    const areTwo = chance.happens(0.2);
    // With nobody to get up for a claimer, the game would have more seats than people.
    const isFull = staying.length === table.players.length && staying.length >= USUAL_TABLE;
    if (!isSeveral && !fromLobby && !areTwo && isFull && chance.happens(0.8)) {
      this.#arrive();
      yield chance.between(0, 15000);
    }
    // Two screens would seat one person twice, or other people, if each had only half of the news.
    if (fromLobby || areTwo || isSeveral || news.has("doubt")) yield* this.#beQuiet();
    const holders = chance.shuffled(staying.filter(({ person }) => person));
    // Whoever has just said that someone went home knows of it, whether or not the others do.
    const dealers = news.has("gone") ? [this.teller] : holders.slice(0, areTwo ? 2 : 1);
    yield* this.#finishOn(dealers[0].person, table);
    if (fromLobby || staying.length < 2) yield* this.#deal(dealers, startFromLobby, table);
    else {
      const { tables } = this;
      yield* this.#deal(dealers, playAgain, table);
      if (!areTwo && !news.size && chance.happens(0.2)) yield* this.#takeBack(dealers[0], tables);
    }
  }

  /** They had meant to do something else first. */
  *#takeBack({ person }, tables) {
    const { number } = this.games.at(-1);
    const { evening, oracle, phones } = this;
    person.errands.push(undoDeal(number));
    const isClear = () => evening.isAllSent() && phones.every(({ network }) => network.isClear);
    yield* evening.until("the deal was taken back", () => person.isIdle && isClear());
    if (oracle.idOf(number)) oracle.fail(`Game ${number} is stored, though it was taken back.`);
    this.games.pop();
    this.tables = tables;
    yield* this.#beQuiet();
  }

  *#deal(dealers, way, after) {
    const { chance, evening, oracle } = this;
    const layouts = ["One table", ...(this.tables.length > 1 ? [] : ["Four at a time"])];
    const layout = this.here.length < CROWD ? chance.oneOf(layouts) : "Several tables";
    const count = this.games.length;
    const isOnlyOne = dealers.length === 1;
    if (!isOnlyOne) oracle.count("deals by two at once");
    if (this.news.has("claim")) oracle.count("deals in the middle of a claim");
    for (const { person } of dealers) person.errands.push(way(this, { after, layout, isOnlyOne }));
    yield* evening.until("the deal", () => dealers.every(({ person }) => person.isIdle));
    if (this.games.length > count + 1) oracle.count("rounds of several tables");
    else if (this.tables.length > 1) oracle.count("rematches at one of several tables");
    if (chance.happens(0.3)) yield* this.#beQuiet();
    yield SHUFFLE_MS;
  }

  /** Whether they play on. */
  *#meetTheEnd(isLate) {
    const { chance, oracle } = this;
    const { person } = chance.oneOf(this.here.filter((each) => each.person));
    if (!this.hasEnded) {
      oracle.count("nights ended by the table");
      person.errands.push(tapText("End the night"));
      this.word = true;
      yield* this.#beQuiet();
      return true;
    }
    if (!this.word) oracle.count("targets reached");
    const [{ player: leader, wins }] = raceOf(this.games);
    if (!this.word && !this.hasDoubtedTheEnd && chance.happens(0.6)) {
      this.hasDoubtedTheEnd = true;
      yield* this.#correct(this.games.findLast((game) => raceOf([game])[0].player === leader));
      if (!this.hasEnded) oracle.count("nights opened again by a correction");
      return true;
    }
    if (isLate && (this.hasPlayedOn || chance.happens(0.7))) return false;
    oracle.count("nights played on");
    this.hasPlayedOn = true;
    this.length = Math.max(this.length, this.games.length + 1);
    person.errands.push(tapText("Play on"));
    this.word = this.#isTargetReached() ? false : null;
    if (this.word === false && chance.happens(0.5)) {
      oracle.count("targets raised");
      person.errands.push(tapText(`Play to ${wins + 2} wins`));
      Object.assign(this, { target: wins + 2, word: null });
    }
    yield* this.evening.until("they played on", () => person.isIdle);
    return true;
  }

  /** It turns out that a hand of the final was misread, and that the other one won. */
  *#correct(game) {
    const { chance, oracle } = this;
    yield* this.#beQuiet();
    const other = otherFinal(game, chance);
    if (!other) return;
    const turn = { game: game.number, round: game.rounds.length, seat: other.seat };
    oracle.count("winners corrected");
    oracle.mistype(turn, oracle.realCards(turn));
    game.rounds[turn.round - 1] = other.final;
    yield* this.#beQuiet();
  }

  *#goHome(table) {
    const leaver = this.chance.oneOf(
      table.players.filter((each) => this.#mayLeave(each, table.players)),
    );
    if (!leaver) return;
    yield* this.#beQuiet();
    this.oracle.count("people gone home between games");
    this.#report(leaver, table);
  }

  #report(leaver, game) {
    leaver.hasGone = true;
    this.news.add("gone");
    this.teller = this.chance.oneOf(game.players.filter((each) => each.person && !each.hasGone));
    this.teller.person.errands.push(sendHome(leaver, game.players.indexOf(leaver) + 1));
  }

  /** The table keeps a phone, and the night a game. */
  #mayLeave(player, table) {
    const isHeld = table.some((each) => each !== player && each.person && !each.hasGone);
    return !player.hasGone && isHeld && this.here.length > 2;
  }

  /** The network clears, people finish what they are doing, and then every screen must be right. */
  *#beQuiet() {
    const { chance, evening, oracle, weather, people, phones } = this;
    const { badness } = weather;
    const isStill = () =>
      people.every(({ isIdle, isAsked }) => isIdle && !isAsked) && evening.isAllSent();
    yield* evening.until("people had finished", () => people.every(({ isIdle }) => isIdle));
    Object.assign(weather, { badness: 0, isQuiet: true });
    for (let game; ; ) {
      yield* evening.until(
        "the network cleared",
        () => isStill() && phones.every(({ network }) => network.isClear),
      );
      yield QUIET_MS;
      if (!isStill()) continue;
      if (!(game = this.games.find(({ number }) => !oracle.isFinished(number)))) break;
      const { person } = chance.oneOf(game.players.filter((each) => each.person));
      const isElsewhere = person.game !== game.number;
      if (!oracle.idOf(game.number)) oracle.fail(`Game ${game.number} was never stored.`);
      if (isElsewhere) person.phone.open(`/games/${oracle.idOf(game.number)}`);
      yield* this.#finishOn(person, game);
      if (isElsewhere) person.errands.push(tapText("Back to my table", "a"));
    }
    checkScreens(this);
    oracle.count("quiet moments");
    this.#settled = [...this.games];
    this.news.clear();
    Object.assign(weather, { badness, isQuiet: false });
  }

  /** They enter whatever their screen lacks of the game: discarded hands, or a tie's loser. */
  *#finishOn(person, { number }) {
    const { phone } = person;
    const isRight = () =>
      phone.page && person.game === number && this.oracle.isFinished(number, phone.sheet);
    if (isRight()) return;
    person.tasks.push({ game: number });
    yield* this.evening.until(`game ${number} was put right`, isRight);
    person.tasks = [];
  }

  #newPlayer() {
    const name = NAMES[this.players.length];
    this.players.push({ name, label: name });
    return this.players.at(-1);
  }

  #scan(player) {
    player.person = this.evening.addPerson();
    player.person.phone.open(this.invite);
    player.person.errands.push(giveName(player));
  }

  #isTargetReached() {
    return !!this.target && raceOf(this.games)[0]?.wins >= this.target;
  }
}

const isRunning = ({ laid, rounds }) => laid < rounds.length;
