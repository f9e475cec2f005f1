// The settings of a game's page.

import { byId } from "/shared/dom.js";
import { recall, remember } from "../../static/api.js";

/**
 * A checkbox that stays as the visitor left it.
 * @param {string} id @param {boolean} isOnAtFirst
 */
export function setting(id, isOnAtFirst = true) {
  const box = byId(id, HTMLInputElement);
  box.checked = recall(id) ? recall(id) === "true" : isOnAtFirst;
  box.addEventListener("change", () => remember(id, String(box.checked)));
  return box;
}
