// Whose cards someone takes the keys to be for. It comes from habit, and never from the screen.
// In a game that `isUnsettled`, since someone has come or gone, they expect nothing and tap a seat.

export const isSameTurn = (one, other) =>
  !!one && one.game === other.game && one.round === other.round && one.seat === other.seat;

export class Habit {
  /** The turn that they would tap cards into without tapping a seat first. */
  expected = null;
  #lastSeen = null;
  #entered = [];

  constructor(games, number) {
    Object.assign(this, { games, number });
  }

  /** After a page load they look afresh. */
  seeNewPage(table) {
    this.expected = null;
    this.#lastSeen = table ?? { game: Infinity };
  }

  /** The next seats that they see are those of a fresh round or game. */
  seeResult() {
    this.expected = this.#lastSeen = null;
  }

  seeTable(table, hasKeys) {
    const { game, round, seats, hands } = table;
    const last = this.#lastSeen;
    if (!last || game > last.game || (game === last.game && round > last.round)) {
      const { owners, isUnsettled } = this.games[game];
      const own = owners[this.number];
      const seat = seats.includes(own) ? own : seats.find((each) => !owners.includes(each));
      this.expected = isUnsettled ? null : { game, round, seat };
    }
    this.#lastSeen = table;
    const { expected } = this;
    const isHere = expected?.game === game && expected.round === round;
    if (!hasKeys || !isHere || hands[expected.seat]) this.expected = null;
  }

  /** The pad stays on a hand until it is accepted. */
  stayOn(turn) {
    this.expected = turn;
    this.#entered = this.#entered.filter((each) => !isSameTurn(each, turn));
  }

  /** Then it goes round the table, to the next of these seats that they have not entered. */
  moveOn(turn, seats) {
    this.#entered.push(turn);
    const at = seats.indexOf(turn.seat);
    const others = [...seats.slice(at + 1), ...seats.slice(0, at)];
    const turns = others.map((seat) => ({ game: turn.game, round: turn.round, seat }));
    const isNew = (next) => !this.#entered.some((each) => isSameTurn(each, next));
    this.expected = (!this.games[turn.game].isUnsettled && turns.find(isNew)) || null;
  }
}
