// The ways into a game and out of it: the invitation, the link to watch by, and downloads.

import { button, byId, element, fill, html } from "/shared/dom.js";
import { download, recall, remember, request } from "../../static/api.js";
import { downloadItems } from "../../static/offers.js";
import { toast } from "../../static/shell.js";
import { gameName } from "./parts.js";

/** @import { State } from "./types.js" */

const INVITATION = "#invitation=";

export class Sharing {
  /** It is after the #, so a program that fetches the link for a preview never sends it. */
  #invitation = location.hash.startsWith(INVITATION) ? location.hash.slice(INVITATION.length) : "";
  #hasLink = false;

  /** @param {string} id The game's. @param {string | null} guestsUrl */
  constructor(id, guestsUrl) {
    this.api = `/api/games/${id}`;
    this.url = `${guestsUrl ?? location.origin}/game/${id}`;
    element("invite-note").hidden = guestsUrl !== null;
    element("watch-link").append(copyable("The link to watch by", this.url));
    byId("study", HTMLAnchorElement).href = `/study?game=${id}`;
    byId("join-name", HTMLInputElement).value = recall("name");
    byId("join", HTMLFormElement).addEventListener("submit", (event) => this.#join(event));
    addEventListener("hashchange", () => location.hash.startsWith(INVITATION) && location.reload());
  }

  /** @param {State} state */
  async show({ isWaiting, sides, players, hostSide }) {
    if (this.#invitation && !isWaiting) {
      if (!sides.length) toast("somebody has taken the seat, so you are watching");
      this.#invitation = "";
      history.replaceState(null, "", location.pathname);
    }
    const isHost = isWaiting && !this.#invitation && sides.length > 0;
    element("join").hidden = !this.#invitation;
    element("invite").hidden = !isHost;
    if (this.#invitation) {
      const { style, periods } = players[1 - hostSide];
      const clock = periods.length ? `Your clock: ${periods[0]}.` : "You have no clock.";
      const part = `You play ${style} against ${players[hostSide].name}, as the ${hostSide ? "first" : "second"} side.`;
      element("join-settings").textContent =
        `${gameName(players.map((each) => each.style))}. ${part} ${clock}`;
    }
    if (isHost && !this.#hasLink) {
      const { invitation } = await request(`${this.api}/invitation`);
      element("invite-link").replaceChildren(
        copyable("The invitation", this.url + INVITATION + invitation),
      );
      this.#hasLink = true;
    }
  }

  async showDialog() {
    const offers = await request(`${this.api}/formats`);
    const items = downloadItems(offers, ({ key, name }) =>
      download(name, `${this.api}/record?format=${key}`),
    );
    fill(element("formats"), items);
    byId("share", HTMLDialogElement).showModal();
  }

  /** @param {Event} event */
  async #join(event) {
    event.preventDefault();
    const name = byId("join-name", HTMLInputElement).value;
    remember("name", name);
    await request(`${this.api}/join`, { invitation: this.#invitation, name });
  }
}

/** @param {string} label @param {string} url */
function copyable(label, url) {
  const input = html("input", { readonly: "", "aria-label": label, value: url });
  input.addEventListener("focus", () => input.select());
  const copy = async () => {
    input.select();
    // The clipboard is closed to a page that came by plain HTTP over a network.
    const isCopied = await navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    copier.textContent = isCopied || document.execCommand("copy") ? "Copied" : "Copy it by hand";
  };
  const copier = button("button primary", copy, "Copy");
  return html("div", "copy", input, copier);
}
