// People's names, of which a guest's and an erased one are said in the phone's language.
import { gettext } from "./gettext.js";

/**
 * @typedef {{ id: string, name: string, guest?: number, former?: number } & Partial<Face>} Person
 *   One whom the server has not heard of may have no face.
 * @import { Face } from "../rules/faces.js"
 */

/** @param {{ name: string, guest?: number, former?: number }} person */
export function nameSaid({ name, guest, former }) {
  if (guest) return gettext("Player %(number)s", { number: guest });
  return former ? gettext("Former player %(number)s", { number: former }) : name;
}

/**
 * Equal for two names that are one player's, as `name_key` in scorekeeper/names.py.
 * @param {string} name
 */
export function nameKey(name) {
  return name.normalize("NFC").trim().toLowerCase().replace(/\s+/g, " ");
}

/**
 * Equal for names that differ only in case, accents, spaces or punctuation.
 * @param {string} name
 */
export function bareLetters(name) {
  const key = nameKey(name);
  return key.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "") || key;
}

/**
 * Whether the phone has made up the id, for someone whom the server has yet to hear of.
 * @param {Person} person
 */
export function isNewcomer({ id }) {
  return id.startsWith("new-");
}

/**
 * A newcomer is known only by name.
 * @param {Person} one
 * @param {Person} other
 */
export function samePerson(one, other) {
  if (!isNewcomer(one) && !isNewcomer(other)) return one.id === other.id;
  return one.guest === other.guest && nameKey(one.name) === nameKey(other.name);
}

/**
 * Each person once, in the order of their first mention.
 * @template {Person} T
 * @param {T[]} people
 */
export function distinct(people) {
  return [...new Map(people.map((person) => [person.id, person])).values()];
}
