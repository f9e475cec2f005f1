// Small things that the parts of the study page share.

import { byId, element } from "/shared/dom.js";
import { Refusal } from "../../static/api.js";
import { sentence } from "../../static/shell.js";

/** @param {number} number @param {string} noun */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Do some work, and show the server's refusal of it in a notice.
 * @param {HTMLElement} notice
 * @param {() => Promise<unknown>} work
 */
export async function reporting(notice, work) {
  try {
    await work();
    notice.textContent = "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notice.textContent = sentence(error.message);
  }
}

/** @param {string} question @param {string} detail @param {string} yes The button's words. */
export function confirmed(question, detail, yes) {
  const dialog = byId("confirm", HTMLDialogElement);
  element("confirm-title").textContent = question;
  element("confirm-detail").textContent = detail;
  element("confirm-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * The lists of the two sides' styles. A choice for the first brings its usual game.
 * @param {string} prefix Of their ids.
 * @param {Record<string, string[]>} opponents By each style's name.
 */
export function styleLists(prefix, opponents) {
  const lists = ["first", "second"].map((side) => byId(`${prefix}-${side}`, HTMLSelectElement));
  for (const list of lists) {
    list.append(...Object.keys(opponents).map((name) => new Option(name)));
    list.value = "chess";
  }
  lists[0].addEventListener(
    "change",
    () => ([lists[0].value, lists[1].value] = opponents[lists[0].value]),
  );
  return lists;
}

/** @param {number | null} share */
export const percent = (share) => (share === null ? "–" : `${Math.round(100 * share)}%`);

/** The filters of this tab's search, which outlast a reload. @param {object} [filters] New ones. */
export function keptSearch(filters) {
  if (filters) sessionStorage.setItem("crossboard-search", JSON.stringify(filters));
  return JSON.parse(sessionStorage.getItem("crossboard-search") ?? "{}");
}
