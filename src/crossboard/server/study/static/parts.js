// Small things that the parts of the study page share.

import { byId, html, withAttributes } from "/shared/dom.js";
import { Refusal } from "../../static/api.js";
import { sentence } from "../../static/shell.js";

/** @param {string} id */
export const element = (id) => byId(id, HTMLElement);

/**
 * @param {string} className
 * @param {() => unknown} onClick
 * @param {(Node | string)[]} children
 */
export function button(className, onClick, ...children) {
  const made = withAttributes(html("button", className, ...children), { type: "button" });
  made.addEventListener("click", onClick);
  return made;
}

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

/** Work of which only the latest counts, since the answer to any earlier would be out of date. */
export class Latest {
  #controller = new AbortController();

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async run(work) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  stop() {
    this.#controller.abort();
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

/** The policy on forms keeps them from being sent, so dialogs are closed from here. */
export function enableCloseButtons() {
  for (const each of document.querySelectorAll("dialog [data-close]")) {
    each.addEventListener("click", () =>
      each.closest("dialog")?.close(each.getAttribute("data-close") ?? ""),
    );
  }
}
