// Making elements. Strings only ever become text, so nothing in a record can become markup.

export const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes A string is the class.
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes, ...children) {
  const node = document.createElement(tag);
  if (typeof attributes !== "string") withAttributes(node, attributes);
  else if (attributes) node.className = attributes;
  node.append(...children);
  return node;
}

/**
 * @param {string | Attributes} attributes
 * @param {() => unknown} onClick
 * @param {(Node | string)[]} children
 */
export function button(attributes, onClick, ...children) {
  const node = html("button", attributes, ...children);
  node.type = "button";
  node.addEventListener("click", onClick);
  return node;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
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
 * @param {Attributes} attributes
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

/** @param {string} id */
export const element = (id) => byId(id, HTMLElement);

/**
 * The nearest element that matches, at or round the one where an event happened.
 * @param {Event} event
 * @param {string} selector
 */
export function closest({ target }, selector) {
  const found = target instanceof Element ? target.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
}
