// Writing the comment on a move, and choosing its symbols.

import { bindKeys, iconButton } from "/shared/controls.js";
import { button, byId, element, html, withAttributes } from "/shared/dom.js";
import { numberedMove } from "/shared/tree.js";
import { Latest } from "../../static/api.js";

/** @import { Current } from "./current.js" */
/** @import { Step } from "./types.js" */

/** @typedef {[number: number, sign: string, name: string]} Glyph */

const TYPING_MILLISECONDS = 500;
const ICON = "M4 5h16v11h-9l-4 4v-4H4z";
/** A move has at most one of each row. @type {Glyph[][]} */
const GLYPHS = [
  [
    [3, "!!", "Brilliant"],
    [1, "!", "Good"],
    [5, "!?", "Interesting"],
    [6, "?!", "Dubious"],
    [2, "?", "Mistake"],
    [4, "??", "Blunder"],
    [7, "□", "Only move"],
  ],
  [
    [18, "+−", "The first side is winning"],
    [16, "±", "The first side is better"],
    [14, "+=", "The first side is slightly better"],
    [10, "=", "Equal"],
    [13, "∞", "Unclear"],
    [15, "=+", "The second side is slightly better"],
    [17, "∓", "The second side is better"],
    [19, "−+", "The second side is winning"],
  ],
];

export class NotesPanel {
  #panel = element("notes");
  #text = byId("comment", HTMLTextAreaElement);
  #toggle = iconButton("Comment", ICON, () => this.setOpen(Boolean(this.#panel.hidden)), "C");
  #latest = new Latest();
  /** @type {number[]} */
  #glyphs = [];
  /** The position that the panel shows. @type {Step[]} */
  #steps = [];
  #subject = "";
  #timer = 0;
  #sending = 0;
  /** The comment that the typing began from. */
  #was = "";
  /** What the server last made of it. */
  #answered = "";

  /** @param {Current} current */
  constructor(current) {
    this.current = current;
    current.view.controls.element.append(withAttributes(this.#toggle, { "aria-pressed": false }));
    current.addEventListener("position", () => this.#show());
    for (const row of GLYPHS) {
      element("glyphs").append(html("div", "", ...row.map((each) => this.#button(each, row))));
    }
    this.#text.addEventListener("input", () => {
      current.draft(this.#edit(), "comment");
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#send(), TYPING_MILLISECONDS);
    });
    this.#text.addEventListener("blur", () => this.#timer && this.#send());
    this.#text.addEventListener("keydown", ({ key }) => key === "Escape" && this.#toggle.focus());
    bindKeys({ c: () => this.setOpen(true) });
  }

  /** Whether something is typed that the server has not confirmed. */
  get isPending() {
    return this.#timer !== 0 || this.#sending > 0;
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.#panel.hidden = !isOpen;
    withAttributes(this.#toggle, { "aria-pressed": isOpen });
    document.body.classList.toggle("notes-open", isOpen);
    this.#show();
    if (isOpen) this.#text.focus();
  }

  async #send() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#sending++;
    const edit = this.#edit();
    this.#was = edit.text;
    try {
      await this.current.note(edit, "comment");
      const isJoined = this.current.state?.notes.length;
      if (!isJoined) this.#answered = this.current.node.comments?.join("\n") ?? "";
    } finally {
      this.#sending--;
    }
    this.#show();
  }

  #edit() {
    return { edit: "comment", steps: this.#steps, text: this.#text.value, was: this.#was };
  }

  #show() {
    const { current } = this;
    if (this.#panel.hidden) return;
    const hasMoved = current.subject !== this.#subject;
    if (hasMoved && this.#timer) this.#send();
    [this.#subject, this.#steps] = [current.subject, current.steps];
    const move = numberedMove(current.node, current.view.board.letters);
    this.#text.placeholder = move ? `Comment on ${move}` : "Comment on the game";
    const saved = current.node.comments?.join("\n") ?? "";
    if (hasMoved || !this.isPending) {
      // A comment loses its commands and outer spaces, which the typist must keep.
      const isBeingTyped = this.#text === document.activeElement && saved === this.#answered;
      if (hasMoved || !isBeingTyped) this.#text.value = saved;
      this.#was = this.#answered = saved;
    }
    this.#latest.run(async (signal) => this.#showGlyphs(await current.ask("glyphs", {}, signal)));
  }

  /** @param {number[]} glyphs */
  #showGlyphs(glyphs) {
    this.#glyphs = glyphs;
    for (const each of element("glyphs").querySelectorAll("button")) {
      each.disabled = !this.#steps.length;
      each.ariaPressed = String(glyphs.includes(Number(each.value)));
    }
  }

  /** @param {Glyph} glyph @param {Glyph[]} row */
  #button([number, sign, name], row) {
    const choose = () => {
      const glyphs = this.#glyphs.filter((each) => !row.some(([rival]) => rival === each));
      if (!this.#glyphs.includes(number)) glyphs.push(number);
      this.#showGlyphs(glyphs.sort((a, b) => a - b));
      return this.current.note({ edit: "glyphs", steps: this.#steps, glyphs });
    };
    return button({ value: number, title: name, "aria-label": name }, choose, sign);
  }
}
