// What can be done to a move: promote its variation, comment on it, delete it.

import { bindKeys, iconButton } from "/shared/controls.js";
import { byId, fill } from "/shared/dom.js";
import { numberedMove } from "/shared/tree.js";
import { stepsTo } from "./current.js";
import { button, element } from "./parts.js";

/** @import { TreeNode } from "/shared/tree.js" */
/** @import { Current } from "./current.js" */
/** @import { NotesPanel } from "./notes.js" */

const ICON = "M4 7h16M4 12h16M4 17h16";
const MARGIN = 8;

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
    controls.add(opener);
    this.#dialog.addEventListener("click", () => this.#dialog.close());
    bindKeys({ Delete: () => cursor.node.before && this.#edit(cursor.node, { edit: "delete" }) });
  }

  /** @param {TreeNode} node @param {number} x @param {number} y */
  open(node, x, y) {
    const { cursor, board } = this.current.view;
    const dialog = this.#dialog;
    cursor.go(node);
    element("move-menu-title").textContent = numberedMove(node, board.letters) || "The start";
    const choose = (/** @type {() => unknown} */ act) => () => (dialog.close(), act());
    const items = this.#actions(node).map(([words, act]) => button("", choose(act), words));
    fill(element("move-menu-items"), items);
    if (!dialog.open) dialog.showModal();
    const within = (
      /** @type {number} */ at,
      /** @type {number} */ size,
      /** @type {number} */ room,
    ) => `${Math.max(MARGIN, at + size + MARGIN > room ? at - size : at)}px`;
    dialog.style.left = within(x, dialog.offsetWidth, innerWidth);
    dialog.style.top = within(y, dialog.offsetHeight, innerHeight);
  }

  /** @param {TreeNode} node */
  #actions(node) {
    /** @type {[unknown, string, () => unknown][]} */
    const all = [
      [
        node.variation,
        "Promote the variation",
        () => this.#edit(node, { edit: "promote", to: "up" }),
      ],
      [
        node.variation,
        "Make it the main line",
        () => this.#edit(node, { edit: "promote", to: "main" }),
      ],
      [node.fault === undefined, "Comment and symbols", () => this.notes.setOpen(true)],
      [true, "Play from here", () => this.#playFromHere()],
      [
        node.before ?? node.children[0],
        "Delete from here",
        () => this.#edit(node, { edit: "delete" }),
      ],
    ];
    return all
      .filter(([applies]) => applies)
      .map(([, words, act]) => /** @type {const} */ ([words, act]));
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
