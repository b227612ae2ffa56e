// The real app, which tests/js/referee.py runs at the other end of this process's pipes.
import { readSync, writeFileSync } from "node:fs";

const buffer = Buffer.alloc(1 << 20);

export function tellPython(message) {
  writeFileSync(1, `${JSON.stringify(message)}\n`);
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
  /** The ids of the games in the database, the oldest first. */
  stored = [];
  /** By number, each open stream's function that takes an event's name and data. */
  #streams = new Map();
  #opened = 0;

  constructor({ clock, oracle }) {
    Object.assign(this, { clock, oracle });
    this.#ask("clear");
  }

  /** Gives the id of a new club's first game. */
  seat(table) {
    const answer = this.#ask("seat", table);
    this.clubId = answer.club;
    this.oracle.nameGame(answer.game, 0);
    this.#spread(answer);
    return answer.game;
  }

  admitTv(phone) {
    this.#spread(this.#ask("admit_tv", { phone }));
  }

  deleteGame(game) {
    this.#spread(this.#ask("delete_game", { game }));
  }

  backUp() {
    this.#ask("back_up");
  }

  /** Goes back to the latest backup. No stream outlasts that. */
  restore() {
    for (const [stream, send] of this.#streams) {
      this.#ask("hang_up", { stream });
      send("again", "");
    }
    this.#streams.clear();
    this.#spread(this.#ask("restore"));
  }

  /** Tonight's race and the stored games, as a program is told of them. */
  api() {
    return this.#ask("api");
  }

  /** Gives the function that ends the stream. */
  listen(phone, address, send) {
    const stream = String(++this.#opened);
    this.#streams.set(stream, send);
    this.#spread(this.#ask("listen", { phone, address, stream }));
    return () => this.#streams.delete(stream) && this.#ask("hang_up", { stream });
  }

  handle(phone, request) {
    // Counting the odds would take a fifth of the server's time, and nobody here reads them.
    if (request.address.endsWith("/odds")) return { status: 200, text: "{}" };
    const answer = this.#ask("request", { phone, ...request });
    if (request.body?.startsWith("{")) this.#notePost(phone, request, answer);
    this.#spread(answer);
    return answer;
  }

  #ask(kind, fields) {
    return askPython({ kind, at: this.clock.now, ...fields });
  }

  #notePost(phone, { address, body }, { status, text }) {
    const [, path] = address.match(/^\/clubs\/[^/]+\/(.*)/);
    if (!/^(table\/|seen)/.test(path))
      this.oracle.tell(null, `gets phone ${phone}'s ${path} ${body}`);
    if (status !== 200) return this.oracle.refused(address, status, text);
    const { ours, game } = JSON.parse(text);
    if (ours) this.oracle.dealt(JSON.parse(body).key, game.id);
  }

  /** Tells the oracle and the streams what has changed. */
  #spread({ streamed, stored, sheets }) {
    for (const id of this.stored) if (!stored.includes(id)) this.oracle.deleted(id);
    this.stored = stored;
    for (const sheet of sheets) this.oracle.stored(sheet);
    for (const [stream, text] of Object.entries(streamed)) {
      for (const [, name, data] of text.matchAll(/^event: (\w+)\ndata: ?(.*)$/gm))
        this.#streams.get(stream)(name, data);
    }
  }
}
