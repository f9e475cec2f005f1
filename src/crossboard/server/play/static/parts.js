// Small things that both pages of Play use.

import { byId, html, withAttributes } from "/shared/dom.js";
import { recall, remember } from "../../static/api.js";

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "Chess", or "Chess v Shogi". @param {string[]} styles */
export function gameName(styles) {
  return [...new Set(styles)].map(capital).join(" v ");
}

/** @param {string} label @param {() => unknown} onClick @param {string} kind */
export function button(label, onClick, kind = "") {
  const node = withAttributes(html("button", `button ${kind}`, label), { type: "button" });
  node.addEventListener("click", onClick);
  return node;
}

/** @param {string} href @param {string} className @param {(Node | string)[]} children */
export function link(href, className, ...children) {
  return withAttributes(html("a", className, ...children), { href });
}

/** A checkbox that is on at first, and then as the visitor left it. @param {string} id */
export function setting(id) {
  const box = byId(id, HTMLInputElement);
  box.checked = recall(id) !== "false";
  box.addEventListener("change", () => remember(id, String(box.checked)));
  return box;
}
