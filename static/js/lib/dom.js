// Describes markup as data, and brings a part of the page in line with it.

/**
 * `tap` is no attribute: it is what a tap on the element means, for `meaningOf`.
 * An element is kept from one drawing to the next while its tag, `key` and `tap` stay the same.
 * @typedef {{ tap?: object, key?: string | number, [name: string]: unknown }} Attributes
 * @typedef {{ tag: string, attributes: Attributes, children: Child[] }} Markup
 * @typedef {Markup | string | number | false | null | undefined} Child
 */

/** @type {WeakMap<Node, { identity: string, attributes: Attributes }>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag, and any classes: "button.primary"
 * @param {Attributes} attributes those that are false or undefined are left out
 * @param {...Child} children
 * @returns {Markup}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, attributes.class].filter(Boolean).join(" ");
  return { tag, attributes: { ...attributes, class: names || undefined }, children };
}

/**
 * Changes the children in place: a new button would lose the focus, or a tap under way.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  let there = parent.firstChild;
  for (const child of children.flatMap(withNamesApart)) {
    const next = there && there.nextSibling;
    const node = typeof child === "string" ? textNode(there, child) : elementNode(there, child);
    if (!there) parent.append(node);
    else if (node !== there) there.replaceWith(node);
    there = next;
  }
  if (!there) return;
  while (there.nextSibling) there.nextSibling.remove();
  there.remove();
}

/**
 * The `tap` of the element, or of the nearest one around it.
 * @param {Node | null} target
 * @returns {object | undefined}
 */
export function meaningOf(target) {
  if (!target) return undefined;
  return drawn.get(target)?.attributes.tap ?? meaningOf(target.parentNode);
}

/**
 * An element that the page is known to have.
 * @param {string} selector
 */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {Child} child
 * @returns {(Markup | string)[]}
 */
function withNamesApart(child) {
  if (typeof child === "number") return [String(child)];
  // An empty text holds the place, so that the elements after it are kept.
  if (typeof child !== "string") return [child || ""];
  const parts = child.split(/[\u2068\u2069]/);
  return parts.map((part, index) => (index % 2 ? h("bdi", { translate: "no" }, part) : part));
}

/**
 * @param {Node | null} there
 * @param {string} text
 */
function textNode(there, text) {
  // Writing the same text again would make a screen reader repeat it.
  return there instanceof Text && there.data === text ? there : text;
}

/**
 * @param {Node | null} there
 * @param {Markup} markup
 */
function elementNode(there, { tag, attributes, children }) {
  const identity = JSON.stringify([tag, attributes.key, attributes.tap]);
  const last = there && drawn.get(there);
  const kept = last?.identity === identity;
  const element = kept ? /** @type {Element} */ (there) : document.createElement(tag);
  const before = kept ? last.attributes : {};
  for (const name in { ...before, ...attributes }) {
    const value = attributes[name];
    if (name === "tap" || name === "key" || value === before[name]) continue;
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value).replace(/[\u2068\u2069]/g, ""));
  }
  drawn.set(element, { identity, attributes });
  patch(element, children);
  return element;
}
