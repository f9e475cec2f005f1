// Small things that both pages of Play use.

import { byId } from "/shared/dom.js";
import { recall, remember } from "../../static/api.js";
import { capital } from "../../static/shell.js";

/** "Chess", or "Chess v Shogi". @param {string[]} styles */
export function gameName(styles) {
  return [...new Set(styles)].map(capital).join(" v ");
}

/** A checkbox that is on at first, and then as the visitor left it. @param {string} id */
export function setting(id) {
  const box = byId(id, HTMLInputElement);
  box.checked = recall(id) !== "false";
  box.addEventListener("change", () => remember(id, String(box.checked)));
  return box;
}
