// The game under study. The server holds it, and sends it again after every change.

import { Refusal, request } from "../../static/api.js";
import { toast } from "../../static/shell.js";
import { pause } from "./parts.js";
import { keepUnsent, unsent } from "./unsent.js";

/** @import { GameView } from "/shared/game-view.js" */
/** @import { TreeNode } from "/shared/tree.js" */
/** @import { Frame } from "/shared/types.js" */
/** @import { State, Step } from "./types.js" */

const RETRY_MILLISECONDS = 2000;

/** @param {TreeNode} node @param {string | undefined} move */
const twinsAfter = (node, move) => node.children.filter(({ pan }) => pan === move);

/**
 * @param {TreeNode} node
 * @returns {Step[]}
 */
export function stepsTo(node) {
  /** @type {Step[]} */
  const steps = [];
  for (; node.before; node = node.before) {
    steps.push([node.pan ?? "", twinsAfter(node.before, node.pan).indexOf(node)]);
  }
  return steps.reverse();
}

/**
 * As far as the tree has them.
 * @param {TreeNode} node
 * @param {Step[]} steps
 */
function nodeAt(node, steps) {
  for (const [move, twin] of steps) {
    const next = twinsAfter(node, move)[twin];
    if (!next) break;
    node = next;
  }
  return node;
}

/** @param {() => Promise<State>} ask */
async function persistently(ask) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "offline") throw error;
      toast("the server does not answer; your words are sent as soon as it does");
      await pause(RETRY_MILLISECONDS);
    }
  }
}

/** It sends "state" when the game has changed, and "position" when the board has. */
export class Current extends EventTarget {
  /** @type {State | null} */
  state = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #isLoading = false;
  /** Tabs tell each other which study has changed. */
  #tabs = new BroadcastChannel("crossboard-study");
  /** The request that opened it. @type {[path: string, body: unknown]} */
  #opener = ["", null];
  /** The moves that are only being looked at. @type {WeakSet<TreeNode>} */
  #looked = new WeakSet();

  /** @param {GameView} view */
  constructor(view) {
    super();
    this.view = view;
    view.cursor.onChange(() => this.#isLoading || this.dispatchEvent(new Event("position")));
    this.#tabs.onmessage = ({ data }) =>
      data === this.state?.id && this.change("state", {}, { stay: true });
  }

  /** The position on the board. A move that cannot be played leaves the one before it there. */
  get node() {
    const { node } = this.view.cursor;
    return node.fault !== undefined && node.before ? node.before : node;
  }

  get steps() {
    return stepsTo(this.node);
  }

  /** It changes when the board shows another position, or another game. */
  get subject() {
    return `${this.state?.id} ${this.steps}`;
  }

  /** The address of a request about this study. @param {string} action */
  path(action) {
    return `/api/study/${this.state?.id}/${action}`;
  }

  /**
   * Ask about the position on the board.
   * @param {string} question @param {object} more @param {AbortSignal} [signal]
   */
  ask(question, more, signal) {
    return request(this.path(question), { steps: this.steps, ...more }, signal);
  }

  /** @param {string} path @param {unknown} body */
  open(path, body) {
    return this.#inTurn(async () => {
      const state = await request(`/api/study/${path}`, body);
      if (!state.game.frames.length) return toast(state.game.errors[0]);
      this.#opener =
        path === "new" ? [path, body] : ["open", { id: state.id, number: state.number }];
      this.#show(state, state.steps);
    });
  }

  /**
   * @param {string} action Such as "undo".
   * @param {object} body
   * @param {{stay?: boolean}} manner Whether the board stays wherever the user has it by then.
   */
  change(action, body = {}, { stay = false } = {}) {
    const subject = this.#asked();
    return this.#inTurn(async () => {
      const state = await this.#send(subject, action, body);
      this.#show(state, stay ? stepsTo(this.view.cursor.node) : state.steps);
    });
  }

  /**
   * An edit that leaves the board where it is. Typed words are not given up while the server is
   * away.
   * @param {object} edit
   * @param {string} field Where it was typed.
   */
  note(edit, field = "") {
    const [subject, kept] = [this.#asked(), JSON.stringify(unsent()[field])];
    return this.#inTurn(async () => {
      try {
        const state = await persistently(() => this.#send(subject, "edit", edit));
        if (state.id === this.state?.id) this.#show(state, stepsTo(this.view.cursor.node));
      } finally {
        if (JSON.stringify(unsent()[field]) === kept) keepUnsent(field, undefined);
      }
    });
  }

  /** Keep an edit that is being typed, in case the page goes. @param {object} edit @param {string} field */
  draft(edit, field) {
    keepUnsent(field, { id: this.state?.id ?? "", edit });
  }

  /** What was being typed in this game when the page went. */
  async sendUnsent() {
    for (const [field, { id, edit }] of Object.entries(unsent())) {
      if (id === this.state?.id) await this.note(edit, field);
    }
  }

  /** Show a move without adding it to the game. @param {Frame} frame */
  look(frame) {
    const { cursor, list } = this.view;
    let [node] = twinsAfter(this.node, frame.pan);
    if (!node) {
      node = cursor.add({ ...frame, parent: this.node.index, variation: true });
      this.#looked.add(node);
      list.draw();
    }
    cursor.go(node);
  }

  #asked() {
    return { id: this.state?.id, opener: this.#opener };
  }

  /**
   * A server that has started again knows only the games with changes, so another is opened anew.
   * @param {{id: string | undefined, opener: [string, unknown]}} subject
   * @param {string} action @param {object} body
   * @returns {Promise<State>}
   */
  async #send({ id, opener: [path, opening] }, action, body) {
    let state;
    try {
      state = await request(`/api/study/${id}/${action}`, body);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "not-found") throw error;
      const again = await request(`/api/study/${path}`, opening);
      if (path !== "new" && again.id !== id) throw error;
      if (this.state && this.state.id === id) this.state.id = again.id;
      state = await request(`/api/study/${again.id}/${action}`, body);
    }
    if (action !== "state") this.#tabs.postMessage(id);
    return state;
  }

  /**
   * Follow these moves from the position on the board, and add those that are new.
   * @param {string[]} moves
   */
  async play(moves) {
    const reached = nodeAt(
      this.node,
      moves.map((move) => [move, 0]),
    );
    if (reached.ply === this.node.ply + moves.length && !this.#looked.has(reached))
      return this.view.cursor.go(reached);
    try {
      await this.change("edit", { edit: "play", steps: this.steps, moves });
    } catch (error) {
      this.view.cursor.go(this.view.cursor.node);
      throw error;
    }
  }

  /** @returns {Promise<unknown>} Done when every change so far has been answered. */
  settled() {
    return this.#queue;
  }

  /**
   * Changes reach the server in the order in which they were made.
   * @param {() => Promise<void>} work
   */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {State} state @param {Step[]} steps */
  #show(state, steps) {
    this.state = state;
    this.#isLoading = true;
    this.view.open(state.game, (root) => nodeAt(root, steps));
    this.#isLoading = false;
    this.dispatchEvent(new Event("state"));
    this.dispatchEvent(new Event("position"));
    if (state.notes.length) toast(state.notes.join("; "));
  }
}
