// A side's hand: the pieces that it may drop, those that it has only taken, and its checks.

import { html, withAttributes } from "./dom.js";
import { handOf, SIDES } from "./position.js";

/** @import { Placement } from "./position.js" */
/** @import { Stage } from "./types.js" */

export class Hand {
  side = 0;
  #shown = "";
  #pieces = html("span", "held-pieces");

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = withAttributes(element, { role: "group", tabindex: -1 });
    element.prepend(this.#pieces);
  }

  /**
   * @param {Stage} stage
   * @param {Placement} placement
   * @param {number} side
   * @param {(token: string) => SVGSVGElement} icon
   */
  show(stage, placement, side, icon) {
    const { held, checks } = handOf(stage, placement, side);
    const { checksToWin } = stage.armies[side];
    const nodes = held.map(({ token, count, figure, droppable }) => {
      const label = `${figure.name} ×${count}, ${droppable ? "in hand" : "captured"}`;
      const names = { "aria-label": label, title: label, "data-piece": token };
      const button = html("button", droppable ? "held" : "held trophy", icon(token));
      if (count > 1) button.append(html("span", "count", String(count)));
      return withAttributes(button, { ...names, type: "button", tabindex: droppable ? 0 : -1 });
    });
    const pieces = html("span", "held-pieces", ...nodes);
    const given = `checks ${checks}/${checksToWin}`;
    if (checksToWin) pieces.append(html("span", checks ? "checks given" : "checks", given));

    this.side = side;
    this.element.setAttribute("aria-label", `${SIDES[side]}'s hand`);
    this.element.classList.toggle("drops", stage.armies[side].drops);
    // Buttons that stay keep the keyboard's focus.
    if (pieces.innerHTML === this.#shown) return;
    this.#shown = pieces.innerHTML;
    const focused = this.#pieces.querySelector(":focus")?.getAttribute("data-piece");
    this.#pieces.replaceChildren(...pieces.childNodes);
    const same = nodes.find(({ dataset }) => dataset.piece === focused);
    if (focused) (same ?? nodes[0] ?? this.element).focus();
  }

  /** @param {string} [token] */
  select(token) {
    for (const button of this.#pieces.querySelectorAll("button")) {
      button.classList.toggle("selected", button.dataset.piece === token);
    }
  }
}
