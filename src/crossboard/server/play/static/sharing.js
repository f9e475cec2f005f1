// The ways into a game and out of it: the invitation, the link to watch by, and downloads.

import { button, byId, element, fill, html } from "/shared/dom.js";
import { download, recall, remember, request } from "../../static/api.js";
import { downloadItems } from "../../static/offers.js";
import { toast } from "../../static/shell.js";

/** @import { State } from "./types.js" */

const INVITATION = "#invitation=";

export class Sharing {
  /** It is after the #, so a program that fetches the link for a preview never sends it. */
  #invitation = location.hash.startsWith(INVITATION) ? location.hash.slice(INVITATION.length) : "";
  /** Which seat it is for, where two are free. */
  #side = { "?side=0": 0, "?side=1": 1 }[location.search];
  #seatsShown = "";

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
  async show({ isWaiting, isHost, freeSeats, sides, players, title, opponent }) {
    const isSeated = sides.length > 0 && !(isHost && opponent === "friend");
    if (this.#invitation && (!isWaiting || isSeated)) {
      if (!sides.length) toast("somebody has taken the seat, so you are watching");
      this.#invitation = "";
      history.replaceState(null, "", location.pathname + location.search);
    }
    const invites = isWaiting && isHost && !this.#invitation;
    element("join").hidden = !this.#invitation;
    element("invite").hidden = !invites;
    if (this.#invitation) {
      const side = this.#side ?? freeSeats[0];
      const { style, periods } = players[side];
      const clock = periods.length ? `Your clock: ${periods[0]}.` : "You have no clock.";
      const part = `You play ${style} against ${players[1 - side].name}, as the ${side ? "second" : "first"} side.`;
      element("join-settings").textContent = `${title}. ${part} ${clock}`;
    }
    if (!invites || freeSeats.join() === this.#seatsShown) return;
    const isPair = opponent === "two-friends";
    element("invite-title").textContent = isPair ? "Invite two players" : "Invite a friend";
    element("invite-words").textContent = isPair
      ? "Send each player one of these links. You can watch here."
      : "Whoever joins first by this link plays against you.";
    const asked = freeSeats.map((side) => request(`${this.api}/invitation?side=${side}`));
    const links = (await Promise.all(asked)).flatMap(({ invitation }, index) => {
      const side = freeSeats[index];
      const seat = `${side ? "Second" : "First"} side, ${players[side].style}`;
      const url = `${this.url}${isPair ? `?side=${side}` : ""}${INVITATION}${invitation}`;
      return [
        isPair ? html("p", "quiet", seat) : "",
        copyable(isPair ? seat : "The invitation", url),
      ];
    });
    fill(element("invite-link"), links);
    this.#seatsShown = freeSeats.join();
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
