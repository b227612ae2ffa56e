// People's names, of which a guest's and an erased one are said in the phone's language.
import { gettext } from "./gettext.js";

/** @typedef {{ id: string, name: string, guest?: number, former?: number }} Person */

/** @param {{ name: string, guest?: number, former?: number }} person */
export function nameSaid({ name, guest, former }) {
  if (guest) return gettext("Player %(number)s", { number: guest });
  return former ? gettext("Former player %(number)s", { number: former }) : name;
}
