// The dialog that saves the game: as a download, or over the game in its file.

import { byId, fill, html } from "/shared/dom.js";
import { request, saveAs, send } from "../../static/api.js";
import { sentence, toast } from "../../static/shell.js";
import { button, confirmed, element, reporting } from "./parts.js";

/** @import { Current } from "./current.js" */
/** @import { Offer } from "./types.js" */

/** @param {string[]} loses */
const lossInWords = (loses) =>
  loses.length ? `Leaves out: ${loses.join(", ")}.` : "Keeps everything.";

export class SaveDialog {
  #dialog = byId("save", HTMLDialogElement);

  /**
   * @param {Current} current
   * @param {() => void} onWritten A game of the list has changed.
   */
  constructor(current, onWritten) {
    this.current = current;
    this.onWritten = onWritten;
    element("discard").onclick = () => this.#discard();
  }

  async open() {
    await this.current.settled();
    /** @type {{offers: Offer[], inPlace: Offer | null}} */
    const { offers, inPlace } = await request(this.#path("offers"), {});
    const refused = offers.filter(({ refusal }) => refusal);
    fill(
      element("save-offers"),
      offers.filter(({ refusal }) => !refusal).map((each) => this.#download(each)),
    );
    fill(
      element("save-refused"),
      refused.map((each) => item(each.title, sentence(each.refusal ?? ""))),
    );
    element("save-others").hidden = !refused.length;
    fill(element("save-in-place"), inPlace ? [this.#writeBack(inPlace)] : []);
    element("discard").hidden = this.current.state?.saving === "unchanged";
    element("save-fault").textContent = "";
    this.#dialog.showModal();
  }

  /** @param {Offer} offer */
  #download({ key, title, name, loses }) {
    const download = async () => {
      saveAs(name, await (await send(this.#path("download"), { key })).blob());
      this.#dialog.close();
      await this.current.change("state", {}, { stay: true });
    };
    const suffix = name.slice(name.lastIndexOf("."));
    const action = button("button", () => reporting(element("save-fault"), download), suffix);
    action.ariaLabel = `Download as ${title}, ${suffix}`;
    return item(title, lossInWords(loses), action);
  }

  /** @param {Offer} offer */
  #writeBack({ title, name, loses, refusal }) {
    if (refusal) return item(`Not to ${name}`, sentence(refusal));
    const write = async () => {
      const detail = `This game is written afresh as ${title}, and the others stay as they are. ${lossInWords(loses)}`;
      if (!(await confirmed(`Replace the game in ${name}?`, detail, "Replace"))) return;
      await this.current.change("write-back", { confirmed: true }, { stay: true });
      this.#dialog.close();
      this.onWritten();
      toast(`the game is saved in ${name}`);
    };
    const action = button(
      "button primary",
      () => reporting(element("save-fault"), write),
      "Write back…",
    );
    return item(name, lossInWords(loses), action);
  }

  async #discard() {
    const detail = "What you have not saved of this game will be gone.";
    if (!(await confirmed("Discard your changes?", detail, "Discard"))) return;
    await this.current.change("discard");
    this.#dialog.close();
  }

  /** @param {string} action */
  #path(action) {
    return `/api/study/${this.current.state?.id}/${action}`;
  }
}

/** @param {string} title @param {string} detail @param {Node[]} actions */
function item(title, detail, ...actions) {
  return html(
    "li",
    "",
    html("div", "", html("strong", "", title), html("p", "quiet", detail)),
    ...actions,
  );
}
