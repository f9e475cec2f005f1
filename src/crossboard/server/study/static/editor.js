// Setting up a position. Each change goes to the server, which says what the position then is.

import { Board } from "/shared/board.js";
import { button, byId, element, fill, html, svg } from "/shared/dom.js";
import { Drag } from "/shared/drag.js";
import { MoveInput } from "/shared/move-input.js";
import { request } from "../../static/api.js";
import { sentence } from "../../static/shell.js";
import { reporting, styleLists } from "./parts.js";

/** @import { Place } from "/shared/types.js" */
/** @import { Current } from "./current.js" */
/** @import { Edited, EditedSide, Setting } from "./types.js" */

const ERASER = "erase";
const ERASER_ICON = "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13";

export class PositionEditor {
  #dialog = byId("editor", HTMLDialogElement);
  #board = new Board(element("editor-board"));
  #styles;
  #text = byId("editor-text", HTMLInputElement);
  /** @type {Setting} */
  #setting = { styles: [] };
  /** What a tap on the board puts there: a piece, the eraser, or nothing. */
  #tool = "";
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Current} current @param {Record<string, string[]>} opponents By each style. */
  constructor(current, opponents) {
    this.current = current;
    this.#styles = styleLists("editor", opponents);
    new MoveInput(this.#board, {
      onTap: (place) => this.#tap(place),
      onDrag: ({ piece, square }, target) =>
        this.#send({ change: "put", piece, origin: square, target }),
    });
    const reset = () => this.#send(null, { styles: this.#styles.map(({ value }) => value) });
    for (const list of this.#styles) list.addEventListener("change", reset);
    element("editor-start").onclick = reset;
    element("editor-clear").onclick = () => this.#send({ change: "clear" });
    this.#text.onchange = () => this.#send({ change: "typed", text: this.#text.value });
    const turn = byId("editor-turn", HTMLSelectElement);
    turn.onchange = () => this.#send({ change: "turn", side: turn.selectedIndex });
    element("editor-study").onclick = () => this.#finish();
  }

  async open() {
    const { setting } = await this.current.ask("position", {});
    this.#board.setFlipped(this.current.view.board.flipped);
    this.#board.setFaces(this.current.view.board.faces);
    await this.#send(null, setting ?? { styles: ["chess", "chess"] });
    this.#dialog.showModal();
  }

  /** @param {Place} place */
  #tap({ square, piece }) {
    const isSame =
      piece &&
      this.#tool !== ERASER &&
      this.#board.figure(piece) === this.#board.figure(this.#tool);
    if (piece && (this.#tool === ERASER || isSame))
      this.#send({ change: "put", piece, origin: square });
    else if (this.#tool && this.#tool !== ERASER)
      this.#send({ change: "put", piece: this.#tool, target: square });
  }

  /**
   * @param {object | null} change
   * @param {Setting} [setting] To start again from.
   */
  #send(change, setting) {
    const work = async () =>
      this.#show(await request("/api/study/set-up", { setting: setting ?? this.#setting, change }));
    return (this.#queue = this.#queue.then(() => reporting(element("editor-fault"), work)));
  }

  async #finish() {
    await this.#queue;
    if (element("editor-fault").textContent) return;
    await reporting(element("editor-fault"), async () => {
      await this.current.open("new", this.#setting);
      this.#dialog.close();
    });
  }

  /** @param {Edited} edited */
  #show({ setting, fen, problem, sides, stage }) {
    this.#setting = setting;
    if (stage) {
      this.#board.setStage(stage);
      this.#dialog.style.setProperty("--aspect", String(stage.files.length / stage.ranks));
      this.#styles.forEach((select, side) => (select.value = setting.styles[side]));
      this.#makeControls(sides);
    }
    this.#board.show(setting, { animate: false });
    const { hands, turn } = this.#board.placement;
    byId("editor-turn", HTMLSelectElement).selectedIndex = turn;
    for (const input of element("editor-hands").querySelectorAll("input")) {
      input.value = String(hands[this.#board.figure(input.name).side].get(input.name) ?? 0);
    }
    this.#showCastlings(sides);
    this.#text.value = fen ?? setting.feen;
    byId("editor-feen", HTMLInputElement).value = setting.feen;
    element("editor-problem").textContent = problem ? sentence(problem) : "";
    byId("editor-study", HTMLButtonElement).disabled = problem !== null;
  }

  /** @param {EditedSide[]} sides */
  #makeControls(sides) {
    this.#tool = "";
    const eraser = svg(
      "svg",
      { class: "icon eraser", viewBox: "0 0 24 24" },
      svg("path", { d: ERASER_ICON }),
    );
    sides.forEach(({ name, pieces }, side) => {
      const isNear = side === +this.#board.flipped;
      const tools = pieces.map((each) =>
        this.#toolButton(each, `${name} ${this.#board.figure(each).name}`),
      );
      if (isNear) tools.push(this.#toolButton(ERASER, "Remove pieces", eraser));
      fill(element(isNear ? "editor-near" : "editor-far"), tools);
    });
    element("editor-turn").replaceChildren(...sides.map(({ name }) => new Option(name)));
    const holders = sides.filter(({ droppable }) => droppable.length);
    element("editor-hands").replaceChildren(...holders.map((side) => this.#handFields(side)));
  }

  /** @param {string} tool @param {string} name */
  #toolButton(tool, name, icon = this.#board.icon(tool)) {
    const attributes = { value: tool, title: name, "aria-label": name, "aria-pressed": false };
    const made = button(attributes, () => this.#choose(this.#tool === tool ? "" : tool), icon);
    made.addEventListener("pointerdown", (event) => {
      if (tool === ERASER || event.button) return;
      new Drag(this.#board, { piece: tool }, event, (target, hasMoved) => {
        if (target && hasMoved) this.#send({ change: "put", piece: tool, target });
      });
    });
    return made;
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#tool = tool;
    for (const each of this.#dialog.querySelectorAll(".palette button")) {
      each.ariaPressed = String(each.getAttribute("value") === tool);
    }
  }

  /** @param {EditedSide} side */
  #handFields({ name, droppable }) {
    const fields = droppable.map((piece) => {
      const label = `${this.#board.figure(piece).name} in ${name}’s hand`;
      const input = html("input", {
        type: "number",
        min: 0,
        max: 99,
        name: piece,
        "aria-label": label,
      });
      input.onchange = () => this.#send({ change: "hold", piece, count: Number(input.value) });
      return html("label", "", this.#board.icon(piece), input);
    });
    return html("fieldset", "", html("legend", "", `In ${name}’s hand`), ...fields);
  }

  /** @param {EditedSide[]} sides */
  #showCastlings(sides) {
    const box = element("editor-castlings");
    const focused = box.querySelector(":focus")?.getAttribute("name");
    const labels = sides.flatMap((side) =>
      side.castlings.map(({ rook, name, may }) => {
        const input = html("input", { type: "checkbox", name: rook });
        input.checked = may;
        input.onchange = () => this.#send({ change: "castling", rook, may: input.checked });
        return html("label", "", input, ` ${side.name} ${name}`);
      }),
    );
    fill(box, labels);
    [...box.querySelectorAll("input")].find(({ name }) => name === focused)?.focus();
  }
}
