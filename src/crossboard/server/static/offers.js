// The formats in which a game may be downloaded, as a list.

import { button, html } from "/shared/dom.js";

/**
 * @typedef {object} Offer
 * @property {string} key
 * @property {string} title
 * @property {string} name
 * @property {string[]} loses
 * @property {string | null} refusal
 * @property {string | null} needs_utf_8
 */

/** @param {string[]} loses */
export const lossInWords = (loses) =>
  loses.length ? `Leaves out: ${loses.join(", ")}.` : "Keeps everything.";

/** @param {string} title @param {string} detail @param {Node[]} actions */
export function item(title, detail, ...actions) {
  const words = html("div", "", html("strong", "", title), html("p", "quiet", detail));
  return html("li", "", words, ...actions);
}

/**
 * An item for each format that can hold the game.
 * @param {Offer[]} offers @param {(offer: Offer) => unknown} download
 */
export function downloadItems(offers, download) {
  return offers
    .filter(({ refusal }) => !refusal)
    .map((offer) => {
      const suffix = offer.name.slice(offer.name.lastIndexOf("."));
      const attributes = { class: "button", "aria-label": `Download as ${offer.title}, ${suffix}` };
      const action = button(attributes, () => download(offer), suffix);
      return item(offer.title, lossInWords(offer.loses), action);
    });
}
