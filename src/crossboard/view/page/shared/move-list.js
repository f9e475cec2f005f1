// The moves of a game, with its variations, comments and endings.

import { closest, fill, html, withAttributes } from "./dom.js";
import { following, moveText } from "./tree.js";

/** @import { Cursor, TreeNode } from "./tree.js" */

/** @typedef {(node: TreeNode, x: number, y: number) => void} ContextAction */

const PLIES_PER_BLOCK = 200;
const DEEPEST_INDENT = 5;
const LONG_PRESS_MILLISECONDS = 500;
/** @type {Record<string, string | undefined>} */
const JUDGEMENTS = { "!": "good", "!!": "good", "?!": "dubious", "?": "mistake", "??": "blunder" };

export class MoveList {
  #letters = false;
  /** @type {Map<TreeNode, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #current;
  #moves = html("div", { class: "moves", role: "group", "aria-label": "Moves", tabindex: 0 });
  #result = html("p", "result");
  #branches = html("div", "branches");

  /**
   * @param {HTMLElement} element
   * @param {Cursor} cursor
   * @param {ContextAction} [onContext] For a right click, a long press or the menu key on a move.
   */
  constructor(element, cursor, onContext) {
    this.element = element;
    this.cursor = cursor;
    element.append(this.#moves, this.#branches);
    cursor.onChange(() => this.#markCurrent());
    element.addEventListener("click", (event) => cursor.go(this.#nodeOf(event)));
    new ResizeObserver(() => this.#reveal()).observe(this.#moves);
    if (onContext) this.#listenForContext(onContext);
  }

  /** List the cursor's tree afresh. */
  draw() {
    const hadFocus = this.element.contains(document.activeElement);
    const { root } = this.cursor;
    const blocks = [html("div", "block")];
    let plies = 0;
    const blockFor = (/** @type {TreeNode} */ node) => {
      if (++plies > PLIES_PER_BLOCK && node.turn === 0 && following(node)) {
        blocks.push(html("div", "block"));
        plies = 1;
      }
      return blocks[blocks.length - 1];
    };
    this.#buttons.clear();
    addRemarks(blocks[0], root);
    this.#addContinuation(blockFor, root, 0);
    const { scrollTop } = this.#moves;
    fill(this.#moves, [...blocks, this.#result]);
    this.#moves.scrollTop = scrollTop;
    if (hadFocus) this.#moves.focus({ preventScroll: true });
  }

  /** @param {boolean} letters Whether moves are in Latin letters. */
  setLetters(letters) {
    this.#letters = letters;
    this.draw();
    this.#markCurrent();
  }

  focus() {
    (this.#current ?? this.#moves).focus({ preventScroll: true });
  }

  /** @param {string} text It follows the last move of the main line. */
  setResult(text) {
    this.#result.textContent = text;
    this.#reveal();
  }

  /**
   * This loops along a line and recurses only into variations, whose depth is limited.
   * @param {(node: TreeNode) => HTMLElement} containerFor
   * @param {TreeNode} first
   * @param {number} depth
   */
  #addContinuation(containerFor, first, depth) {
    for (let /** @type {TreeNode | null} */ node = first; node; node = following(node)) {
      const [container, next] = [containerFor(node), following(node)];
      if (next) this.#addMove(container, next);
      for (const other of node.children) {
        for (const aside of other.asides ?? []) {
          container.append(variation(depth, html("span", "comment", aside)));
        }
        if (other === next) continue;
        const line = container.appendChild(variation(depth));
        this.#addMove(line, other);
        this.#addContinuation(() => line, other, depth + 1);
      }
      if (node.ending) container.append(html("span", "ending", node.ending));
    }
  }

  /**
   * @param {HTMLElement} parent
   * @param {TreeNode} node
   */
  #addMove(parent, node) {
    const { number = "", evaluation, spent } = node;
    // "12…" says nothing new beside "12.", but shogi gives every ply a number of its own.
    const count = html("span", number.endsWith("…") ? "number repeated" : "number", `${number} `);
    const name = html("span", "name", moveText(node, this.#letters));
    const button = html("button", `move side-${node.before?.turn}`, count, name);
    const judgement = JUDGEMENTS[/^[!?]*/.exec(node.glyphs ?? "")?.[0] ?? ""];
    if (judgement) name.classList.add(judgement);
    if (evaluation) button.append(" ", html("span", "evaluation", evaluation));
    if (spent && !node.variation) button.append(" ", html("span", "spent", spent));
    if (node.fault !== undefined) button.classList.add("faulty");
    // The arrow keys go through the moves, so Tab need not.
    withAttributes(button, {
      type: "button",
      title: node.pan ?? "",
      value: node.index,
      tabindex: -1,
    });
    this.#buttons.set(node, button);
    addComments(parent, node.commentsBefore);
    parent.append(button);
    addRemarks(parent, node);
  }

  #markCurrent() {
    const hadFocus = this.element.contains(document.activeElement);
    this.#current?.removeAttribute("aria-current");
    this.#current = this.#buttons.get(this.cursor.node);
    this.#current?.setAttribute("aria-current", "step");
    this.#listBranches();
    if (hadFocus) this.focus();
    this.#reveal();
  }

  /** However long the variations are, the choices at and after the current move are in view. */
  #listBranches() {
    const { node } = this.cursor;
    const rows = Object.entries({ Now: node.before?.children ?? [], Next: node.children })
      .filter(([, choices]) => choices.length > 1)
      .map(([heading, choices]) => {
        const buttons = choices.map((choice) => {
          const state = { value: choice.index, "aria-pressed": choice === node };
          const attributes = { class: "branch", type: "button", tabindex: -1, ...state };
          return html("button", attributes, moveText(choice, this.#letters));
        });
        return html("span", "choices", html("span", "quiet", heading), ...buttons);
      });
    fill(this.#branches, rows);
  }

  /** Scrolls the list alone: scrollIntoView would also move the page, and the board out of sight. */
  #reveal() {
    const list = this.#moves;
    if (!this.#current) return list.scrollTo(0, 0);
    const [outer, inner] = [list.getBoundingClientRect(), this.#current.getBoundingClientRect()];
    // What is said of a move follows it, so there is more room below it than above.
    const above = Math.max(0, outer.height - inner.height) / 3;
    const offset = inner.top - outer.top;
    if (offset < above / 2 || offset > above * 1.5) list.scrollTop += offset - above;
  }

  /** @param {ContextAction} act */
  #listenForContext(act) {
    let timer = 0;
    const open = (/** @type {MouseEvent} */ event) => {
      clearTimeout(timer);
      const node = this.#nodeOf(event);
      if (!node) return;
      event.preventDefault();
      act(node, event.clientX, event.clientY);
    };
    this.#moves.addEventListener("contextmenu", open);
    // Safari on a phone sends no contextmenu.
    this.#moves.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch") timer = setTimeout(open, LONG_PRESS_MILLISECONDS, event);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      this.#moves.addEventListener(type, () => clearTimeout(timer));
    }
  }

  /** @param {Event} event */
  #nodeOf(event) {
    const button = closest(event, ".move, .branch");
    return button && this.cursor.nodes[Number(button.getAttribute("value"))];
  }
}

/**
 * @param {number} depth
 * @param {Node[]} children
 */
function variation(depth, ...children) {
  const line = html("div", depth >= DEEPEST_INDENT ? "variation deep" : "variation", ...children);
  return withAttributes(line, { role: "group", "aria-label": "Variation" });
}

/**
 * @param {HTMLElement} parent
 * @param {TreeNode} node
 */
function addRemarks(parent, { fault, comments }) {
  if (fault !== undefined) parent.append(html("span", "fault", fault));
  addComments(parent, comments);
}

/**
 * @param {HTMLElement} parent
 * @param {string[]} comments
 */
function addComments(parent, comments = []) {
  for (const comment of comments) parent.append(html("span", "comment", comment));
}
