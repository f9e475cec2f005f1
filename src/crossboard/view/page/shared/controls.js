// The buttons and the keys that go through a game.

import { button, closest, svg, withAttributes } from "./dom.js";
import { along, following } from "./tree.js";

/** @import { Cursor, TreeNode } from "./tree.js" */

const AUTOPLAY_MILLISECONDS = 1000;
const ICONS = {
  first: "M6 5v14M18 5l-7 7 7 7",
  previous: "M15 5l-7 7 7 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  flip: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
};
/** Each kind of face for the pieces, with its icon. */
const FACES = [
  ["The pieces’ own faces", "M12 3l6 3 2 15H4L6 6z"],
  ["Latin letters", "M5 19l7-14 7 14M8 14h8"],
  [
    "Mark pieces with how they move",
    "M12 9V3M9 6l3-3 3 3M5 9v.1M19 9v.1M5 19v.1M19 19v.1M10 14a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  ],
];
const KEEPS_ITS_KEYS =
  "input:not([type=checkbox]), textarea, select, [contenteditable], dialog, [role=menu]";

/**
 * @param {string} label
 * @param {string} path Strokes, in a box of 24 by 24.
 * @param {() => void} onClick
 * @param {string} [key] The key that does the same.
 */
export function iconButton(label, path, onClick, key) {
  const icon = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: path }),
  );
  const title = key ? `${label} (${key})` : label;
  return button({ class: "icon-button", "aria-label": label, title }, onClick, icon);
}

/**
 * Act on keys anywhere in the page, except where they already mean something.
 * @param {Record<string, (() => void) | undefined>} actions By `event.key`, letters in lower case.
 */
export function bindKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const { key, altKey, ctrlKey, metaKey } = event;
    // Many keyboards type a bracket with AltGr, which Windows reports as Ctrl and Alt.
    const isShortcut = (altKey || ctrlKey || metaKey) && !event.getModifierState("AltGraph");
    if (isShortcut || event.defaultPrevented || closest(event, KEEPS_ITS_KEYS)) return;
    if (key === " " && closest(event, "button:not(.move, .branch), summary, input")) return;
    const action = actions[key.length === 1 ? key.toLowerCase() : key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

export class Controls {
  #autoplayTimer = 0;
  /** @type {TreeNode | null} */
  #autoplayed = null;
  #buttons;

  /**
   * @param {HTMLElement} element
   * @param {Cursor} cursor
   * @param {{flip: () => void, faces: () => void, autoplay: boolean}} options
   */
  constructor(element, cursor, { flip, faces, autoplay }) {
    this.element = withAttributes(element, { role: "group", "aria-label": "Replay" });
    this.cursor = cursor;
    const first = () => cursor.go(cursor.root);
    const previous = () => cursor.go(cursor.node.before);
    const next = () => cursor.go(following(cursor.node));
    const last = () => cursor.go(along(cursor.node, Infinity));
    const play = () => this.#setAutoplay(!this.#autoplayTimer);
    this.#buttons = {
      first: iconButton("Start", ICONS.first, first, "Home"),
      previous: iconButton("Previous move", ICONS.previous, previous, "←"),
      play: iconButton("Autoplay", ICONS.play, play, "Space"),
      next: iconButton("Next move", ICONS.next, next, "→"),
      last: iconButton("End", ICONS.last, last, "End"),
      flip: iconButton("Flip the board", ICONS.flip, flip, "F"),
      faces: iconButton(FACES[1][0], FACES[1][1], faces, "L"),
    };
    element.append(...Object.values(this.#buttons));
    this.#buttons.flip.classList.add("after-gap");
    this.#buttons.play.hidden = !autoplay;
    this.#setAutoplay(false);
    bindKeys({
      Home: first,
      ArrowLeft: previous,
      ArrowRight: next,
      End: last,
      ArrowUp: () => cursor.go(cursor.alternative(-1)),
      ArrowDown: () => cursor.go(cursor.alternative(1)),
      " ": autoplay ? play : undefined,
      f: flip,
      l: faces,
    });
    cursor.onChange((node) => this.#onStep(node));
  }

  /** @param {boolean} flipped @param {number} nextFaces What a press of that button would give. */
  showSettings(flipped, nextFaces) {
    const [label, path] = FACES[nextFaces];
    withAttributes(this.#buttons.flip, { "aria-pressed": flipped });
    withAttributes(this.#buttons.faces, { "aria-label": label, title: `${label} (L)` });
    this.#buttons.faces.querySelector("path")?.setAttribute("d", path);
  }

  /** @param {TreeNode} node */
  #onStep(node) {
    const { first, previous, next, last } = this.#buttons;
    // Not `disabled`, which would take the keyboard's focus away from the button.
    for (const each of [first, previous]) withAttributes(each, { "aria-disabled": !node.before });
    for (const each of [next, last]) withAttributes(each, { "aria-disabled": !following(node) });
    if (node !== this.#autoplayed || !following(node)) this.#setAutoplay(false);
  }

  /** @param {boolean} on */
  #setAutoplay(on) {
    clearInterval(this.#autoplayTimer);
    this.#autoplayTimer = on
      ? setInterval(() => this.#autoplayOneMove(), AUTOPLAY_MILLISECONDS)
      : 0;
    withAttributes(this.#buttons.play, { "aria-pressed": on });
    this.#buttons.play.querySelector("path")?.setAttribute("d", on ? ICONS.pause : ICONS.play);
    if (on) this.#autoplayOneMove();
  }

  /** From the end of a line, it starts again at the setup. */
  #autoplayOneMove() {
    this.#autoplayed = following(this.cursor.node) ?? this.cursor.root;
    this.cursor.go(this.#autoplayed);
  }
}
