// Changing a player's creature or colour, from the lobby or while waiting for the deal.
import { distinct, isNewcomer } from "../lib/names.js";
import { say } from "../live/outbox/errands.js";
import { viewOf } from "../live/state/modes.js";
import { eveningOf } from "../night/evening.js";
import { COLOURS, CREATURES, distinctFaces } from "../rules/faces.js";
import { isFilled, lobbyOf, peopleIn } from "./list.js";

/**
 * @import { Person } from "../lib/names.js"
 * @import { State } from "../live/state/state.js"
 * @import { Face } from "../rules/faces.js"
 */

/**
 * The player whose face is being chosen, that face as it shows, and what nobody else here has.
 * @param {State} state
 */
export function faceChoice(state) {
  const view = state.choosingFace && viewOf(state);
  if (view !== "lobby" && view !== "arrived") return null;
  const listed = view === "lobby" ? peopleIn(state, lobbyOf(state)) : [];
  const people = distinct([...listed, ...eveningOf(state).here]);
  const at = people.findIndex(({ id }) => id === state.choosingFace);
  if (at < 0) return null;
  const faces = distinctFaces(people);
  const face = faces[at];
  const others = faces.filter((_, index) => index !== at);
  const creatures = CREATURES.filter(
    (each) => each === face.creature || !others.some(({ creature }) => creature === each),
  );
  const colours = COLOURS.filter(
    (each) => each === face.colour || !others.some(({ colour }) => colour === each),
  );
  // A crowd that has used up the creatures sits at several tables, and may share them.
  return { who: people[at], face, colours, creatures: creatures[1] ? creatures : CREATURES };
}

/**
 * @param {State} state
 * @param {Partial<Face>} change
 */
export function changeFace(state, { creature, colour }) {
  const choice = faceChoice(state);
  if (!choice) return;
  const { who, face: old } = choice;
  const face = { creature: creature ?? old.creature, colour: colour ?? old.colour };
  if (!isNewcomer(who)) return say(state, { kind: "face", said: { player: who.id, ...face } });
  // The deal will bring the server this player, and the face with them.
  const lobby = (state.lobby = lobbyOf(state));
  const row = peopleIn(state, lobby).findIndex(({ id }) => id === who.id);
  if (row >= 0) lobby.rows.filter(isFilled)[row].face = face;
  showFace(state, who.id, face);
}

/**
 * Lays the faces that this phone has not sent over whatever the server has just told it.
 * @param {State} state
 */
export function settleFaces(state) {
  for (const { kind, said } of state.errands) {
    if (kind !== "face") continue;
    const { player, ...face } = said;
    showFace(state, player, face);
  }
  if (!faceChoice(state)) state.choosingFace = null;
}

/**
 * @param {State} state
 * @param {string} player
 * @param {Face} face
 */
function showFace(state, player, face) {
  /** @type {<T extends Person>(person: T) => T} */
  const changed = (person) => (person.id === player ? { ...person, ...face } : person);
  const { club } = state;
  state.club = {
    ...club,
    here: club.here.map(changed),
    usual: club.usual.map(changed),
    regulars: club.regulars.map(changed),
    guests: club.guests.map(changed),
    night: { ...club.night, players: club.night.players.map(changed) },
  };
  for (const [id, game] of Object.entries(state.games))
    state.games[id] = { ...game, players: game.players.map(changed) };
  for (const row of state.lobby?.rows ?? []) row.who &&= changed(row.who);
  for (const deal of state.outbox) {
    if (deal.kind !== "deal") continue;
    deal.waiting &&= deal.waiting.map(changed);
    for (const table of deal.others ?? []) table.players = table.players.map(changed);
  }
}
