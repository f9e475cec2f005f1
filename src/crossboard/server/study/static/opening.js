// Bringing a game in: a file that is dropped or picked, pasted text, or a blank board.

import { byId, closest, element } from "/shared/dom.js";
import { reporting, styleLists } from "./parts.js";

/** @import { Current } from "./current.js" */

export class OpenDialog {
  #dialog = byId("open", HTMLDialogElement);
  #text = byId("open-text", HTMLTextAreaElement);

  /**
   * @param {Current} current
   * @param {Record<string, string[]>} opponents By each style.
   * @param {() => void} onUpload The list of games may have grown.
   */
  constructor(current, opponents, onUpload) {
    this.current = current;
    this.onUpload = onUpload;
    const picker = byId("open-picker", HTMLInputElement);
    const [first, second] = styleLists("open", opponents);
    element("open-pick").onclick = () => picker.click();
    picker.onchange = () => this.#try(() => this.#readFiles([...(picker.files ?? [])]));
    picker.onclick = () => (picker.value = ""); // so that the same file can be picked again
    element("open-pasted").onclick = () => this.#try(() => this.read(this.#text.value));
    element("open-blank").onclick = () => {
      this.#try(() => current.open("new", { styles: [first.value, second.value] }));
    };
    this.#listenToPage();
  }

  open() {
    element("open-fault").textContent = "";
    this.#dialog.showModal();
  }

  /** @param {string} text A game or a position, in any format. */
  read(text) {
    return this.#upload(new Blob([text]), {});
  }

  /** @param {File[]} files */
  async #readFiles(files) {
    for (const file of files) await this.#upload(file, { name: file.name });
  }

  /** @param {Blob} content @param {Record<string, string>} query */
  async #upload(content, query) {
    await this.current.open(`upload?${new URLSearchParams(query)}`, content);
    this.onUpload();
  }

  /** @param {() => Promise<unknown>} work */
  #try(work) {
    return reporting(element("open-fault"), async () => {
      await work();
      this.#text.value = "";
      this.#dialog.close();
    });
  }

  #listenToPage() {
    const hasFiles = (/** @type {DragEvent} */ event) =>
      event.dataTransfer?.types.includes("Files");
    addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      element("drop-here").hidden = false;
    });
    addEventListener("dragleave", (event) => (element("drop-here").hidden = !event.relatedTarget));
    addEventListener("drop", (event) => {
      element("drop-here").hidden = true;
      if (!hasFiles(event)) return;
      event.preventDefault();
      this.#dialog.close();
      this.#readFiles([...(event.dataTransfer?.files ?? [])]);
    });
    addEventListener("paste", (event) => {
      const { clipboardData } = event;
      if (!clipboardData || closest(event, "input, textarea, dialog")) return;
      if (clipboardData.files.length) this.#readFiles([...clipboardData.files]);
      else this.read(clipboardData.getData("text"));
    });
  }
}
