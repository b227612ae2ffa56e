// The real services, which tests/js/referee.py runs at the other end of this process's pipes.
import { readSync, writeSync } from "node:fs";

const buffer = Buffer.alloc(1 << 20);

export function tellPython(message) {
  writeSync(1, `${JSON.stringify(message)}\n`);
}

function askPython(message) {
  tellPython(message);
  let length = readSync(0, buffer);
  while (buffer[length - 1] !== 0x0a) {
    const more = readSync(0, buffer, length, buffer.length - length);
    if (!more) throw new Error("The referee has gone.");
    length += more;
  }
  return JSON.parse(buffer.toString("utf8", 0, length));
}

export class Server {
  /** Each game as it is stored. */
  games = new Map();
  /** The open streams: { game, send(kind, data) }. */
  streams = new Set();

  constructor({ clock, oracle, plan }) {
    Object.assign(this, { clock, oracle });
    const { size, phones, rules } = plan;
    const { game, club } = this.ask("open", { size, owners: phones, rules });
    this.club = club;
    this.first = game;
    this.games.set(game.id, game);
    oracle.nameGame(game.id, 0);
  }

  ask(kind, fields) {
    return askPython({ kind, at: this.clock.now, ...fields });
  }

  handle(phone, { kind, game, body }) {
    if (kind === "look") return { status: 200, data: { game: this.games.get(game) } };
    const { status, data, club, changed } = this.ask(kind, { phone, game, body });
    if (status !== 200)
      this.oracle.fail(`The server refused what the phone had accepted: ${data.detail}`);
    if (data.ours) this.oracle.dealt(body.key, data.game.id);
    for (const stored of changed) {
      this.oracle.stored(this.games.get(stored.id), stored);
      this.games.set(stored.id, stored);
      for (const stream of this.streams) if (stream.game === stored.id) stream.send("game", stored);
    }
    if (club) {
      this.club = club;
      for (const stream of this.streams) stream.send("club", club);
    }
    return { status, data };
  }
}
