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

/** The data of each event in the text of a stream, by the event's name. */
function framesIn(text) {
  const events = [...text.matchAll(/^event: (\w+)\ndata: (.+)$/gm)];
  return Object.fromEntries(events.map(([, name, data]) => [name, data]));
}

export class Server {
  /** The open streams: { game, send(name, data) }. */
  streams = new Set();
  /** The last frames of each game that is stored, and of the club. */
  #games = new Map();
  #club = "";

  constructor({ clock, oracle, plan }) {
    Object.assign(this, { clock, oracle });
    const { size, phones, rules } = plan;
    const { club, game } = this.ask("open", { size, owners: phones, rules });
    Object.assign(this, { clubId: club, firstGame: game });
    oracle.nameGame(game, 0);
    this.#broadcast([club], [game]);
  }

  ask(kind, fields) {
    return askPython({ kind, at: this.clock.now, ...fields });
  }

  /** What a stream begins with, unless the server has no such game. */
  firstFrames(game) {
    return this.#games.has(game) && { game: this.#games.get(game), club: this.#club };
  }

  handle(phone, request) {
    // Counting the odds would take a fifth of the server's time, and nobody here reads them.
    if (request.address.endsWith("/odds")) return { status: 200, text: "{}" };
    const answer = this.ask("request", { phone, ...request });
    if (request.method === "POST") this.#notePost(request, answer);
    this.#broadcast(answer.news, answer.games);
    return answer;
  }

  #notePost({ address, body }, { status, text }) {
    // A late copy may be for a game that has been taken back since.
    if (status === 404 && this.oracle.hasLostAGame) return;
    if (status !== 200) this.oracle.fail(`The server refused a phone's ${address}: ${text}`);
    const { ours, game } = JSON.parse(text);
    if (ours) this.oracle.dealt(JSON.parse(body).key, game.id);
  }

  /** Tells the streams and the oracle what has changed. */
  #broadcast(news, stored) {
    // A deal or a deletion also changes which game the one before it leads to.
    const isReordered = String(stored) !== String([...this.#games.keys()]);
    for (const id of this.#games.keys()) {
      if (stored.includes(id)) continue;
      this.#games.delete(id);
      this.oracle.deleted(id);
      this.#send("gone", "", id);
    }
    const isClubNews = news.includes(this.clubId);
    for (const id of stored.filter((each) => isReordered || news.includes(each))) {
      const frame = JSON.stringify(JSON.parse(this.#get(`table/${id}`)).game);
      if (frame === this.#games.get(id)) continue;
      this.#games.set(id, frame);
      this.oracle.stored(JSON.parse(frame));
      this.#send("game", frame, id);
    }
    const club = isClubNews ? framesIn(this.#get("live")).club : this.#club;
    if (club !== this.#club) this.#send("club", club);
    this.#club = club;
  }

  #get(path) {
    return this.ask("request", { phone: 0, address: `/clubs/${this.clubId}/${path}` }).text;
  }

  #send(name, data, game) {
    for (const stream of this.streams) if (!game || stream.game === game) stream.send(name, data);
  }
}
