// Describes markup as data, and brings a part of the page in line with it.

/**
 * `tap` and `input` are no attributes: they are what a tap or a change means, for `meaningOf`.
 * `html` is the content, as our server has drawn it. A field's `value` and `checked` are kept so.
 * An element is kept from one drawing to the next while its tag, `key` and `tap` stay the same.
 * One with a `key` is found anywhere among its siblings, and any other only in its old place.
 * @typedef {{ tap?: object, input?: object, key?: string | number, [name: string]: unknown }} Attributes
 * @typedef {{ tag: string, attributes: Attributes, children: Child[] }} Markup
 * @typedef {Markup | string | number | false | null | undefined} Child
 */

const NO_ATTRIBUTES = ["tap", "input", "key", "html", "checked"];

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
  /** @type {(ChildNode | undefined)[]} those that no child has taken yet */
  const unused = [...parent.childNodes];
  const nodes = children.flatMap(withNamesApart).map((child, index) => {
    const at = typeof child === "string" ? index : placeOf(child, index, unused);
    const node =
      typeof child === "string" ? textNode(unused[at], child) : elementNode(unused[at], child);
    if (node === unused[at]) unused[at] = undefined;
    return node;
  });
  for (const node of unused) node?.remove();
  let there = parent.firstChild;
  for (const node of nodes) {
    if (node === there) there = node.nextSibling;
    else parent.insertBefore(node, there);
  }
}

/**
 * The meaning of the element, or of the nearest one around it.
 * @param {Node | null} target
 * @param {"tap" | "input"} kind
 * @returns {object | undefined}
 */
export function meaningOf(target, kind = "tap") {
  if (!target) return undefined;
  return drawn.get(target)?.attributes[kind] ?? meaningOf(target.parentNode, kind);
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
 * A button is a flex box, which would drop the spaces around a name and wrap each part alone.
 * @param {Child} child
 */
function inOnePiece(child) {
  return typeof child === "string" && child.includes("\u2068") ? h("span", {}, child) : child;
}

/** @param {Markup} markup */
function identityOf({ tag, attributes }) {
  return JSON.stringify([tag, attributes.key, attributes.tap]);
}

/**
 * Where the element that may be kept for this markup is.
 * @param {Markup} markup
 * @param {number} index
 * @param {(Node | undefined)[]} nodes
 */
function placeOf(markup, index, nodes) {
  if (markup.attributes.key === undefined) return index;
  const identity = identityOf(markup);
  return nodes.findIndex((node) => node && drawn.get(node)?.identity === identity);
}

/**
 * @param {Node | undefined} there
 * @param {string} text
 */
function textNode(there, text) {
  // Writing the same text again would make a screen reader repeat it.
  return there instanceof Text && there.data === text ? there : document.createTextNode(text);
}

/**
 * @param {Node | undefined} there
 * @param {Markup} markup
 */
function elementNode(there, markup) {
  const { tag, attributes, children } = markup;
  const identity = identityOf(markup);
  const last = there && drawn.get(there);
  const kept = last?.identity === identity;
  const element = kept ? /** @type {Element} */ (there) : document.createElement(tag);
  const before = kept ? last.attributes : {};
  for (const name in { ...before, ...attributes }) {
    const value = attributes[name];
    if (NO_ATTRIBUTES.includes(name) || value === before[name]) continue;
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value).replace(/[\u2068\u2069]/g, ""));
  }
  drawn.set(element, { identity, attributes });
  if (!attributes.html) patch(element, tag === "button" ? children.map(inOnePiece) : children);
  else if (attributes.html !== before.html) element.innerHTML = String(attributes.html);
  for (const name of attributes.input ? ["value", "checked"] : []) {
    const isOut = name in attributes && Reflect.get(element, name) !== attributes[name];
    if (isOut) Reflect.set(element, name, attributes[name]);
  }
  return element;
}
