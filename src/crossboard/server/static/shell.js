// What every page has: the session, the way to become the owner, and a place for messages.

import { byId, element } from "/shared/dom.js";
import { Refusal, recall, remember, request } from "./api.js";

/** @typedef {{isOwner: boolean, engine: string | null, guestsUrl: string | null}} Session */

const TOAST_MILLISECONDS = 6000;
let toastTimer = 0;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The server's messages start in lower case and have no full stop. @param {string} text */
export function sentence(text) {
  return capital(text) + (/[.?!]$/.test(text) ? "" : ".");
}

/** Shows a message for a few seconds. @param {string} text */
export function toast(text) {
  element("toast").textContent = sentence(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element("toast").replaceChildren(), TOAST_MILLISECONDS);
}

/** Call it before any other request. A refusal that nothing catches is then shown as a toast. */
export async function startSession() {
  addEventListener("unhandledrejection", (event) => showRefusal(event, event.reason));
  addEventListener("error", (event) => showRefusal(event, event.error)); // from a top-level await
  // The owner's link, pasted over the same page, changes only the fragment.
  addEventListener("hashchange", () => location.hash.startsWith("#key=") && location.reload());
  if (location.hash.startsWith("#key=")) {
    await tryKey(location.hash);
    history.replaceState(null, "", location.pathname + location.search);
  }
  /** @type {Session} */
  const session = await request("/api/session");
  element("guest").hidden = session.isOwner;
  element("guest").onclick = () => byId("unlock", HTMLDialogElement).showModal();
  element("unlock-cancel").onclick = () => byId("unlock", HTMLDialogElement).close();
  element("unlock").onsubmit = unlock;
  return session;
}

/** @param {Event} event @param {unknown} error */
function showRefusal(event, error) {
  if (!(error instanceof Refusal)) return;
  event.preventDefault();
  toast(error.message);
}

/** Keeps the key in a link, unless it is wrong. @param {string} link */
async function tryKey(link) {
  const before = recall("key");
  remember("key", /[0-9a-f]{32}/.exec(link)?.[0] ?? "");
  const { isOwner } = await request("/api/session");
  if (!isOwner) remember("key", before);
  return isOwner;
}

/** @param {Event} event */
async function unlock(event) {
  event.preventDefault();
  if (await tryKey(byId("unlock-link", HTMLInputElement).value)) location.reload();
  else element("unlock-fault").textContent = "That is not this server’s link.";
}
