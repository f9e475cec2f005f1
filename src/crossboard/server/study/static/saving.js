// The dialog that saves the game: as a download, or over the game in its file.

import { button, byId, element, fill } from "/shared/dom.js";
import { download, request } from "../../static/api.js";
import { downloadItems, item, lossInWords } from "../../static/offers.js";
import { sentence, toast } from "../../static/shell.js";
import { confirmed, reporting } from "./parts.js";

/** @import { Current } from "./current.js" */
/** @import { Offer } from "../../static/offers.js" */

export class SaveDialog {
  #dialog = byId("save", HTMLDialogElement);
  #fault = element("save-fault");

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
    const { offers, inPlace } = await request(this.current.path("offers"), {});
    const refused = offers.filter(({ refusal }) => refusal);
    const items = downloadItems(offers, (offer) =>
      reporting(this.#fault, () => this.#download(offer)),
    );
    const reasons = refused.map((each) => item(each.title, sentence(each.refusal ?? "")));
    fill(element("save-offers"), items);
    fill(element("save-refused"), reasons);
    element("save-others").hidden = !refused.length;
    fill(element("save-in-place"), inPlace ? [this.#writeBack(inPlace)] : []);
    element("discard").hidden = this.current.state?.saving === "unchanged";
    this.#fault.textContent = "";
    this.#dialog.showModal();
  }

  /** @param {Offer} offer */
  async #download({ key, name }) {
    await download(name, this.current.path("download"), { key });
    this.#dialog.close();
    await this.current.change("state", {}, { stay: true });
  }

  /** @param {Offer} offer */
  #writeBack({ title, name, loses, refusal, needs_utf_8: needsUtf8 }) {
    if (refusal) return item(`Not to ${name}`, sentence(refusal));
    const write = async () => {
      const others = needsUtf8 ? "the whole file becomes UTF-8" : "the others stay as they are";
      const detail = `This game is written afresh as ${title}, and ${others}. ${lossInWords(loses)}`;
      if (!(await confirmed(`Replace the game in ${name}?`, detail, "Replace"))) return;
      await this.current.change(
        "write-back",
        { confirmed: true, to_utf_8: Boolean(needsUtf8) },
        { stay: true },
      );
      this.#dialog.close();
      this.onWritten();
      toast(`the game is saved in ${name}`);
    };
    const action = button(
      "button primary",
      () => reporting(this.#fault, write),
      needsUtf8 ? "Save as UTF-8…" : "Write back…",
    );
    return item(name, needsUtf8 ? sentence(needsUtf8) : lossInWords(loses), action);
  }

  async #discard() {
    const detail = "What you have not saved of this game will be gone.";
    if (!(await confirmed("Discard your changes?", detail, "Discard"))) return;
    await this.current.change("discard");
    this.#dialog.close();
  }
}
