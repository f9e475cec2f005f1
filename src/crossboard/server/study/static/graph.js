// The graph of the main line's evaluations, and having the engine work them out.

import { byId, element, fill, svg, withAttributes } from "/shared/dom.js";
import { along, numberedMove } from "/shared/tree.js";
import { Latest, request } from "../../static/api.js";

/** @import { Current } from "./current.js" */
/** @import { Graph, Point } from "./types.js" */

export class GraphPanel {
  /** @type {Graph} */
  #graph = { plies: 0, missing: 0, points: [] };
  #plot = element("graph-plot");
  #cursor = svg("line", { class: "cursor", y1: 0, y2: "100%" });
  #latest = new Latest();
  /** The study whose evaluations are being worked out. @type {string | null} */
  #workingOn = null;

  /** @param {Current} current */
  constructor(current) {
    this.current = current;
    current.addEventListener("state", () => {
      if (this.#workingOn !== current.state?.id) this.#stop();
      if (current.state) this.#draw(current.state.graph);
    });
    current.addEventListener("position", () => this.#markPosition());
    this.#plot.addEventListener("pointerdown", (event) => this.#goTo(event));
    this.#plot.addEventListener("pointermove", (event) => {
      if (event.buttons) this.#goTo(event);
      else this.#describe(this.#plyUnder(event));
    });
    this.#plot.addEventListener("pointerleave", () => this.#markPosition());
    element("graph-work").onclick = () => (this.#workingOn ? this.#stop() : this.#workOut());
    element("graph-annotate").onclick = () => current.change("annotate", {}, { stay: true });
  }

  async #workOut() {
    const id = (this.#workingOn = this.current.state?.id ?? null);
    this.#showProgress();
    try {
      await this.#latest.run(async (signal) => {
        do this.#draw(await request(`/api/study/${id}/evaluate`, {}, signal));
        while (this.#graph.missing);
      });
    } finally {
      if (this.#workingOn === id) this.#stop();
    }
  }

  #stop() {
    this.#latest.stop();
    this.#workingOn = null;
    this.#showProgress();
  }

  #showProgress() {
    const { plies, missing } = this.#graph;
    const isWorking = this.#workingOn !== null;
    const progress = byId("graph-progress", HTMLProgressElement);
    Object.assign(progress, { hidden: !isWorking, max: plies + 1, value: plies + 1 - missing });
    element("graph-work").textContent = isWorking ? "Stop" : "Analyse the game";
    element("graph-work").hidden = !isWorking && !missing;
    element("graph-annotate").hidden = isWorking || missing > 0;
  }

  /** @param {Graph} graph */
  #draw(graph) {
    this.#graph = graph;
    const { plies, points } = graph;
    element("graph").hidden = plies === 0;
    this.#plot.hidden = points.length < 2 && !this.#workingOn;
    // Files give no evaluation of the start or of a mate, so the curve runs a ply past each end.
    const [from, to] = [(points[0]?.ply ?? 0) - 1, (points.at(-1)?.ply ?? 0) + 1];
    const heights = points.map(({ score }) => 1 - score.share);
    const outline = points.map(({ ply }, index) => `${ply},${heights[index]}`).join(" ");
    const area = `${from},1 ${from},${heights[0] ?? 1} ${outline} ${to},${heights.at(-1) ?? 1} ${to},1`;
    const curve = svg(
      "svg",
      { viewBox: `0 0 ${plies || 1} 1`, preserveAspectRatio: "none" },
      svg("rect", { class: "second", x: from, width: points.length && to - from, height: 1 }),
      svg("polygon", { class: "first", points: area }),
      svg("line", { class: "even", x2: plies, y1: 0.5, y2: 0.5 }),
    );
    const faults = points.filter(({ fault }) => fault).map((point) => this.#dot(point));
    fill(this.#plot, [svg("svg", { "aria-hidden": "true" }, curve, this.#cursor, ...faults)]);
    this.#showProgress();
    this.#markPosition();
  }

  /** @param {Point} point */
  #dot({ ply, score, fault = "" }) {
    return svg("circle", {
      class: fault,
      r: 3.5,
      cx: this.#x(ply),
      cy: `${100 * (1 - score.share)}%`,
    });
  }

  /** In a variation, it marks where that leaves the main line. */
  #markPosition() {
    let { node } = this.current;
    while (node.variation && node.before) node = node.before;
    withAttributes(this.#cursor, { x1: this.#x(node.ply), x2: this.#x(node.ply) });
    const words = this.#describe(node.ply);
    const values = {
      "aria-valuemax": this.#graph.plies,
      "aria-valuenow": node.ply,
      "aria-valuetext": words,
    };
    withAttributes(this.#plot, values);
  }

  /** @param {number} ply */
  #describe(ply) {
    const { cursor, board } = this.current.view;
    const point = this.#graph.points.find((each) => each.ply === ply);
    const move = numberedMove(along(cursor.root, ply), board.letters) || "Start";
    const words = [move, point?.score.text, point?.fault].filter(Boolean).join(" · ");
    element("graph-words").textContent = this.#plot.hidden ? "No evaluations yet" : words;
    return words;
  }

  /** @param {PointerEvent} event */
  #goTo(event) {
    const { cursor } = this.current.view;
    const node = along(cursor.root, this.#plyUnder(event));
    if (node !== cursor.node) cursor.go(node);
  }

  /** @param {PointerEvent} event */
  #plyUnder({ clientX }) {
    const { left, width } = this.#plot.getBoundingClientRect();
    return Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * this.#graph.plies);
  }

  /** @param {number} ply */
  #x(ply) {
    return `${(100 * ply) / (this.#graph.plies || 1)}%`;
  }
}
