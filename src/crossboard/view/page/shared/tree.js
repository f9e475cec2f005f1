// A game's frames as a tree, and the cursor that goes about in it.

import { turnOf } from "./position.js";

/** @import { Frame } from "./types.js" */

/**
 * @typedef {object} Links
 * @property {number} index
 * @property {number} ply
 * @property {number} turn Who is to move after it.
 * @property {TreeNode | null} before
 * @property {TreeNode[]} children The first continues the line, if any does.
 */

/** @typedef {Frame & Links} TreeNode */

/**
 * The move that continues a node's line. A variation does not continue the main line.
 * @param {TreeNode} node
 * @returns {TreeNode | null}
 */
export function following(node) {
  const [first] = node.children;
  return first && (node.variation || !first.variation) ? first : null;
}

/**
 * @param {TreeNode} node
 * @param {number} plies
 */
export function along(node, plies) {
  for (let next; plies > 0 && (next = following(node)); plies--) node = next;
  return node;
}

/**
 * @param {Frame} frame
 * @param {boolean} letters
 */
export function moveText({ move, latin, pan, glyphs }, letters) {
  return ((letters && latin) || move || pan || "") + (glyphs ?? "");
}

/**
 * @param {Frame} frame
 * @param {boolean} letters
 */
export function numberedMove(frame, letters) {
  return `${frame.number ?? ""} ${moveText(frame, letters)}`.trim();
}

export class Cursor {
  /** @type {TreeNode[]} */
  nodes = [];
  /** @type {((node: TreeNode) => void)[]} */
  #listeners = [];
  /** Until a game is loaded, it is a position with nothing in it. */
  node = this.add({ feen: "" });

  get root() {
    return this.nodes[0];
  }

  /** The last of the main line. */
  get end() {
    return along(this.root, Infinity);
  }

  /**
   * Nobody is told until the cursor goes somewhere.
   * @param {Frame[]} frames
   */
  load(frames) {
    this.nodes = [];
    for (const frame of frames) this.add(frame);
    this.node = this.root;
  }

  /** @param {Frame} frame */
  add(frame) {
    const before = this.nodes[frame.parent ?? -1] ?? null;
    const [index, ply] = [this.nodes.length, before ? before.ply + 1 : 0];
    /** @type {TreeNode} */
    const node = { ...frame, index, ply, turn: turnOf(frame.feen), before, children: [] };
    before?.children.push(node);
    this.nodes.push(node);
    return node;
  }

  /** @param {TreeNode | null | undefined} node With none, it stays where it is. */
  go(node) {
    if (!node) return;
    this.node = node;
    for (const listener of this.#listeners) listener(node);
  }

  /** @param {(node: TreeNode) => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Another move from the position before.
   * @param {number} offset
   * @returns {TreeNode | undefined}
   */
  alternative(offset) {
    const siblings = this.node.before?.children ?? [];
    return siblings[siblings.indexOf(this.node) + offset];
  }
}
