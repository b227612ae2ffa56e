// The phone's language. Each page loads its texts first: see `texts` in scorekeeper/web/assets.py.

/** @typedef {Record<string, string | number>} Values */

const PLURAL_ORDER = ["zero", "one", "two", "few", "many", "other"];
/** @type {Intl.PluralRules | undefined} slow to make, so made once */
let plurals;
/** @type {Map<string, string | string[]>} by the English, after "context|" if it has one */
let translations = new Map();

/** @param {Record<string, string | string[]>} texts a text with a count has all its forms */
export function useTexts(texts) {
  translations = new Map(Object.entries(texts));
}

/**
 * @param {string} text
 * @param {Values} values
 */
export function gettext(text, values = {}) {
  return filled(formsOf(text)[0] || text, values);
}

/**
 * @param {string} context
 * @param {string} text
 */
export function pgettext(context, text) {
  return formsOf(`${context}|${text}`)[0] || text;
}

/**
 * The count fills %(num)s.
 * @param {string} one
 * @param {string} many
 * @param {number} num
 * @param {Values} values
 */
export function ngettext(one, many, num, values = {}) {
  const forms = formsOf(one);
  plurals ??= new Intl.PluralRules(document.documentElement.lang);
  /** @type {string[]} */
  const inUse = plurals.resolvedOptions().pluralCategories;
  const index = PLURAL_ORDER.filter((form) => inUse.includes(form)).indexOf(plurals.select(num));
  const text = forms[Math.min(index, forms.length - 1)] || (num === 1 ? one : many);
  return filled(text, { num, ...values });
}

/** @param {string} key */
function formsOf(key) {
  return [translations.get(key) ?? []].flat();
}

/**
 * @param {string} text
 * @param {Values} values
 */
function filled(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, blank) => String(values[blank]));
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
