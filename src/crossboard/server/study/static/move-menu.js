// What can be done to a move: promote its variation, comment on it, delete it.

import { bindKeys, iconButton } from "/shared/controls.js";
import { button, byId, element } from "/shared/dom.js";
import { numberedMove } from "/shared/tree.js";
import { stepsTo } from "./current.js";

/** @import { TreeNode } from "/shared/tree.js" */
/** @import { Current } from "./current.js" */
/** @import { NotesPanel } from "./notes.js" */

const ICON = "M4 7h16M4 12h16M4 17h16";
const MARGIN = 8;

/** @param {number} at @param {number} size @param {number} room */
const within = (at, size, room) =>
  `${Math.max(MARGIN, at + size + MARGIN > room ? at - size : at)}px`;

export class MoveMenu {
  #dialog = byId("move-menu", HTMLDialogElement);

  /** @param {Current} current @param {NotesPanel} notes */
  constructor(current, notes) {
    this.current = current;
    this.notes = notes;
    const { cursor, controls } = current.view;
    const opener = iconButton("This move", ICON, () => {
      const { right, top } = opener.getBoundingClientRect();
      this.open(cursor.node, right, top);
    });
    controls.element.append(opener);
    this.#dialog.addEventListener("click", () => this.#dialog.close());
    bindKeys({ Delete: () => cursor.node.before && this.#edit(cursor.node, { edit: "delete" }) });
  }

  /** @param {TreeNode} node @param {number} x @param {number} y */
  open(node, x, y) {
    const { cursor, board } = this.current.view;
    const dialog = this.#dialog;
    cursor.go(node);
    element("move-menu-title").textContent = numberedMove(node, board.letters) || "The start";
    element("move-menu-items").replaceChildren(...this.#items(node));
    if (!dialog.open) dialog.showModal();
    dialog.style.left = within(x, dialog.offsetWidth, innerWidth);
    dialog.style.top = within(y, dialog.offsetHeight, innerHeight);
  }

  /** @param {TreeNode} node */
  #items(node) {
    /** @type {(words: string, act: () => unknown) => HTMLElement} */
    const item = (words, act) => button("", () => (this.#dialog.close(), act()), words);
    const promote = (/** @type {string} */ to) => () => this.#edit(node, { edit: "promote", to });
    const remove = () => this.#edit(node, { edit: "delete" });
    return [
      node.variation ? item("Promote the variation", promote("up")) : "",
      node.variation ? item("Make it the main line", promote("main")) : "",
      node.fault === undefined ? item("Comment and symbols", () => this.notes.setOpen(true)) : "",
      item("Play from here", () => this.#playFromHere()),
      node.before || node.children.length ? item("Delete from here", remove) : "",
    ];
  }

  /** @param {TreeNode} node @param {object} edit */
  #edit(node, edit) {
    return this.current.change("edit", { ...edit, steps: stepsTo(node) });
  }

  async #playFromHere() {
    const { setting } = await this.current.ask("position", {});
    const [first, second] = setting.styles;
    location.href = `/?${new URLSearchParams({ position: setting.feen, first, second })}`;
  }
}
