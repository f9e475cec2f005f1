// Making elements. Strings only ever become text, so nothing in a record can become markup.

export const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function html(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const node = withAttributes(document.createElementNS(SVG, tag), attributes);
  node.append(...children);
  return node;
}

/**
 * @template {Element} Kind
 * @param {Kind} node
 * @param {Record<string, string | number | boolean>} attributes
 */
export function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

/**
 * Unlike replaceChildren(...nodes), this takes more nodes than a call can have arguments.
 * @param {Element} parent
 * @param {Iterable<Node | string>} nodes
 */
export function fill(parent, nodes) {
  parent.replaceChildren();
  for (const node of nodes) parent.append(node);
}

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const node = document.getElementById(id);
  if (!(node instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return node;
}

/**
 * The nearest element that matches, at or round the one where an event happened.
 * @param {Event} event
 * @param {string} selector
 */
export function closest({ target }, selector) {
  const found = target instanceof Element ? target.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
}

/** Screen readers speak whatever text it is given. */
export function liveRegion() {
  return withAttributes(html("p", "unseen"), { "aria-live": "polite", "aria-atomic": true });
}
