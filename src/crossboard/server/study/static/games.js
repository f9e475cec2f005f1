// The list of the open files' games, its search, and the work that is not saved.

import { bindKeys } from "/shared/controls.js";
import { button, byId, element, html } from "/shared/dom.js";
import { Latest, request } from "../../static/api.js";
import { capital, sentence } from "../../static/shell.js";
import { count, keptSearch, pause, reporting } from "./parts.js";

/** @import { Current } from "./current.js" */
/** @import { Draft, Listing, Row } from "./types.js" */

const PAGE = 50;
const TYPING_MILLISECONDS = 200;
const POLLING_MILLISECONDS = 700;

/** It sends "search" when the games that are searched for have changed. */
export class GameList extends EventTarget {
  #form = byId("search", HTMLFormElement);
  #latest = new Latest();
  #start = 0;
  /** @type {Listing | null} */
  #listing = null;
  /** Those that the rows were found with. @type {Record<string, unknown>} */
  #filters = {};
  #hasFiles = false;

  /** @param {Current} current */
  constructor(current) {
    super();
    this.current = current;
    current.addEventListener("state", () => this.#onState());
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("input", () => this.#turnTo(0, TYPING_MILLISECONDS));
    element("search-clear").onclick = () => this.#search({});
    element("search-here").onclick = () => this.searchPosition();
    element("search-more").onclick = () => this.#showMore(Boolean(element("filters").hidden));
    element("page-before").onclick = () => this.#turnTo(this.#start - PAGE);
    element("page-after").onclick = () => this.#turnTo(this.#start + PAGE);
    bindKeys({ "[": () => this.#openNeighbour(-1), "]": () => this.#openNeighbour(1) });
  }

  /** With the search that this tab had before it was reloaded. @param {number} number One to show. */
  start(number) {
    const kept = keptSearch();
    this.#hasFiles = true;
    for (const id of ["listed", "search", "openings-tab", "report-tab"]) element(id).hidden = false;
    element("no-files").hidden = true;
    this.#search(kept, Object.keys(kept).length ? 0 : number - (number % PAGE));
  }

  /** The list has changed, and the game under study may be anywhere in it. */
  reveal() {
    const number = this.current.state?.number;
    if (number === null || number === undefined) return;
    keptSearch({});
    this.start(number);
  }

  /** Those that the rows were found with. */
  get filters() {
    return this.#filters;
  }

  get namesAPlayer() {
    return ["player", "first", "second"].some((name) => name in this.#filters);
  }

  /** @param {Record<string, unknown>} filters In place of all the others. */
  searchFor(filters) {
    this.#showMore(false);
    this.#search(filters);
  }

  refresh() {
    if (this.#hasFiles) this.#turnTo(this.#start);
  }

  async searchPosition() {
    const { filters } = await this.current.ask("position", {});
    this.searchFor({ ...this.#typed(), ...filters });
  }

  /** @param {Record<string, unknown>} filters */
  #search(filters, start = 0) {
    for (const field of this.#form.querySelectorAll("[name]")) {
      const value = filters[field.getAttribute("name") ?? ""];
      const isFlag = field.matches("[type=checkbox]");
      Object.assign(field, isFlag ? { checked: Boolean(value) } : { value: value ?? "" });
    }
    this.#turnTo(start);
  }

  /** The filters as `crossboard find` names them. @returns {Record<string, unknown>} */
  #typed() {
    const given = [...new FormData(this.#form)].filter(([, value]) => String(value).trim());
    const isFlag = (/** @type {string} */ name) =>
      this.#form.querySelector(`[name=${name}][type=checkbox]`);
    const typed = Object.fromEntries(
      given.map(([name, value]) => [name, isFlag(name) ? true : value]),
    );
    if (!(typed.player || typed.first || typed.second)) delete typed.side;
    return typed;
  }

  /** @param {boolean} isOpen */
  #showMore(isOpen) {
    element("filters").hidden = !isOpen;
    element("search-more").ariaExpanded = String(isOpen);
  }

  /** @param {number} start */
  #turnTo(start, delay = 0) {
    const filters = this.#typed();
    const hidden = Object.keys(filters).filter((name) => !["player", "side"].includes(name)).length;
    element("search-side").hidden = !filters.player && !filters.side;
    element("search-more").textContent = hidden ? `Filters (${hidden})` : "Filters";
    element("search-clear").hidden = !Object.keys(filters).length;
    keptSearch(filters);
    const load = async (/** @type {AbortSignal} */ signal) => {
      await pause(delay);
      for (;;) {
        /** @type {Listing} */
        const listing = await request("/api/study/games", { filters, start }, signal);
        this.#show(listing, filters, start);
        if (listing.searched < listing.games) continue;
        if (listing.reading === null) return;
        await pause(POLLING_MILLISECONDS);
      }
    };
    return reporting(element("search-fault"), () => this.#latest.run(load));
  }

  /** @param {Listing} listing @param {Record<string, unknown>} filters @param {number} start */
  #show(listing, filters, start) {
    const { rows, found, searched, games, reading, failures } = listing;
    const isSame = JSON.stringify(rows) === JSON.stringify(this.#listing?.rows);
    const isSameSearch = JSON.stringify(filters) === JSON.stringify(this.#filters);
    const isSamePage = start === this.#start && isSameSearch;
    [this.#listing, this.#filters, this.#start] = [listing, filters, start];
    if (!isSame) element("game-rows").replaceChildren(...rows.map((row) => this.#row(row)));
    if (!isSamePage) element("game-rows").scrollTop = 0;
    if (!isSame) this.#markRows();
    if (!isSameSearch) this.dispatchEvent(new Event("search"));

    const done = searched < games ? searched / games : reading;
    const range =
      found > PAGE
        ? `${(start + 1).toLocaleString("en")}–${(start + rows.length).toLocaleString("en")} of `
        : "";
    element("game-count").textContent =
      range + count(found, "game") + (done === null ? "" : " so far");
    Object.assign(element("list-progress"), { hidden: done === null, value: done ?? 0 });
    Object.assign(element("page-before"), { hidden: found <= PAGE, disabled: start === 0 });
    Object.assign(element("page-after"), {
      hidden: found <= PAGE,
      disabled: start + PAGE >= found,
    });
    element("search-fault").textContent = "";
    element("file-faults").textContent = failures.join("\n");
  }

  /** @param {Row} row */
  #row({ number, players, ratings, result, about, fault, ply }) {
    const isNamed = players.some(Boolean);
    const names = players.map((name, side) =>
      html(
        "span",
        "",
        name ?? "?",
        ratings[side] ? html("small", "quiet", ` ${ratings[side]}`) : "",
      ),
    );
    const [title = `Game ${number + 1}`, ...rest] = about;
    const details = [...(ply === null ? [] : [`ply ${ply}`]), ...(isNamed ? about : rest)];
    const made = button(
      { class: "listed", value: number },
      () => this.#open(number),
      html("span", "names", ...(isNamed ? names : [html("span", "", title)])),
      html("span", "outcome", result),
      html("small", "about quiet", details.join(" · ")),
      fault ? html("small", "fault", sentence(fault)) : "",
    );
    return html("li", "", made);
  }

  /** @param {number} number */
  async #open(number) {
    await this.current.open("open", { number, filters: this.#filters });
    this.current.view.root.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} step */
  async #openNeighbour(step) {
    const { rows = [], found = 0 } = this.#listing ?? {};
    const place = rows.findIndex(({ number }) => number === this.current.state?.number);
    const wanted = this.#start + (place < 0 ? 0 : place + step);
    if (wanted < 0 || wanted >= found) return;
    if (!rows[wanted - this.#start]) {
      const start = wanted - (wanted % PAGE);
      this.#show(
        await request("/api/study/games", { filters: this.#filters, start }),
        this.#filters,
        start,
      );
      this.refresh();
    }
    await this.#open(this.#listing?.rows[wanted - this.#start].number ?? 0);
  }

  #onState() {
    const { options } = byId("search-side", HTMLSelectElement);
    this.current.state?.sides.forEach((name, side) => (options[side + 1].text = capital(name)));
    const drafts = this.current.state?.drafts ?? [];
    element("unsaved").hidden = !drafts.length;
    element("unsaved-count").textContent = `Unsaved work (${drafts.length})`;
    element("unsaved-rows").replaceChildren(...drafts.map((draft) => this.#draft(draft)));
    this.#markRows();
  }

  /** @param {Draft} draft */
  #draft({ id, title, saving }) {
    const attributes = { class: "listed", "aria-current": id === this.current.state?.id };
    const words = [html("span", "names", title), html("small", "quiet", saving)];
    const open = () => this.current.open("open", { id });
    return html("li", "", button(attributes, open, ...words));
  }

  #markRows() {
    const { number, drafts = [] } = this.current.state ?? {};
    const list = element("game-rows");
    for (const row of list.querySelectorAll("button")) {
      const [wasCurrent, isCurrent] = [row.ariaCurrent === "true", Number(row.value) === number];
      row.ariaCurrent = String(isCurrent);
      row.classList.toggle(
        "edited",
        drafts.some((draft) => draft.number === Number(row.value)),
      );
      if (!isCurrent || wasCurrent) continue;
      // scrollIntoView would also move the page.
      const [outer, inner] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
      list.scrollTop +=
        Math.max(0, inner.bottom - outer.bottom) + Math.min(0, inner.top - outer.top);
    }
  }
}
