// The dialog that saves the game: as a download, or over the game in its file.

import { byId, fill } from "/shared/dom.js";
import { request, saveAs, send } from "../../static/api.js";
import { downloadItems, item, lossInWords } from "../../static/offers.js";
import { sentence, toast } from "../../static/shell.js";
import { button, confirmed, element, reporting } from "./parts.js";

/** @import { Current } from "./current.js" */
/** @import { Offer } from "../../static/offers.js" */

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
    const download = (/** @type {Offer} */ offer) =>
      reporting(element("save-fault"), () => this.#download(offer));
    fill(element("save-offers"), downloadItems(offers, download));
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
  async #download({ key, name }) {
    saveAs(name, await (await send(this.#path("download"), { key })).blob());
    this.#dialog.close();
    await this.current.change("state", {}, { stay: true });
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
