// The phone's language. The server swaps each literal text for its translation: see web/scripts.py.

/** @typedef {Record<string, string | number>} Values */

const PLURAL_ORDER = ["zero", "one", "two", "few", "many", "other"];
/** @type {Intl.PluralRules | undefined} slow to make, so made once */
let plurals;

/**
 * @param {string} text
 * @param {Values} values
 */
export function gettext(text, values = {}) {
  return text.replace(/%\((\w+)\)s/g, (_, blank) => String(values[blank]));
}

/**
 * @param {string} _context
 * @param {string} text
 */
export function pgettext(_context, text) {
  return text;
}

/**
 * The count fills %(num)s. As served, `one` holds all the forms of the language.
 * @param {string | string[]} one
 * @param {string} many
 * @param {number} num
 * @param {Values} values
 */
export function ngettext(one, many, num, values = {}) {
  const forms = Array.isArray(one) ? one : [one, many];
  plurals ??= new Intl.PluralRules(document.documentElement.lang);
  /** @type {string[]} */
  const inUse = plurals.resolvedOptions().pluralCategories;
  const index = PLURAL_ORDER.filter((form) => inUse.includes(form)).indexOf(plurals.select(num));
  return gettext(forms[Math.min(index, forms.length - 1)], { num, ...values });
}

/**
 * Marks a name or a card inside a sentence. dom.js keeps it from being reordered or translated.
 * @param {string} text
 */
export function isolated(text) {
  return `\u2068${text}\u2069`;
}

/**
 * "Ann, Bob and Cy".
 * @param {string[]} items
 */
export function listed(items) {
  const first = items.slice(0, -1).join(", ");
  const last = items[items.length - 1];
  return first ? gettext("%(first)s and %(last)s", { first, last }) : last;
}

/** @param {number} place */
export function ordinal(place) {
  const podium = [gettext("1st"), gettext("2nd"), gettext("3rd")];
  return podium[place - 1] ?? gettext("%(place)sth", { place });
}
