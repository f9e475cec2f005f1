// What has been typed but has not reached the server. It outlasts a reload of its tab.

const KEPT_AS = "crossboard-unsent";

/** @typedef {{id: string, edit: object}} Unsent */

/** @returns {Record<string, Unsent>} */
export const unsent = () => JSON.parse(sessionStorage.getItem(KEPT_AS) ?? "{}");

/** @param {string} field @param {Unsent | undefined} value With none, it is forgotten. */
export function keepUnsent(field, value) {
  sessionStorage.setItem(KEPT_AS, JSON.stringify({ ...unsent(), [field]: value }));
}
