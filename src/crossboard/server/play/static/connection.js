// The game's WebSocket, which connects again by itself.

import { openSocket } from "../../static/api.js";

/** @import { Update } from "./types.js" */

const PING_MILLISECONDS = 5000;
const FIRST_RETRY_MILLISECONDS = 250;
const LONGEST_RETRY_MILLISECONDS = 3000;

/**
 * @typedef {object} Handlers
 * @property {(update: Update) => void} onUpdate The first of each connection has the whole game.
 * @property {(error: {code: string, message: string}) => void} onRefusal
 * @property {() => void} onLoss
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #failures = 0;

  /** @param {string} path @param {Handlers} handlers */
  constructor(path, handlers) {
    this.path = path;
    this.handlers = handlers;
    this.#open();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  #open() {
    this.#socket = openSocket(this.path);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#retry();
    this.#after(2 * PING_MILLISECONDS, () => this.#retry());
  }

  /** @param {any} message */
  #receive(message) {
    // A connection that has died, as when a phone changes networks, may never say so.
    this.#after(PING_MILLISECONDS, () => {
      this.send({ do: "ping" });
      this.#after(PING_MILLISECONDS, () => this.#retry());
    });
    if (message.error) this.handlers.onRefusal(message.error);
    if (!message.state) return;
    this.#failures = 0;
    this.handlers.onUpdate(message);
  }

  #retry() {
    this.close();
    this.handlers.onLoss();
    const wait = Math.min(
      FIRST_RETRY_MILLISECONDS * 2 ** this.#failures++,
      LONGEST_RETRY_MILLISECONDS,
    );
    this.#after(wait, () => this.#open());
  }

  /** @param {number} milliseconds @param {() => void} action */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
