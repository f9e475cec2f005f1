// What is drawn on the board besides pieces, in units of which a square has 100.

import { svg, SVG } from "./dom.js";

/** @typedef {[x: number, y: number]} Point */

export const CELL = 100;

// An arrow's widths are from its middle line. It stops short of both centres, so that the pieces
// there can still be read.
const [SHAFT, HEAD, HEAD_LENGTH, TAIL_GAP, TIP_GAP] = [8, 23, 38, 26, 12];

/**
 * Give the page those of a stage's drawings that it lacks. An id is a hash of its drawing.
 * @param {string} markup From Python's own artwork, and never from a record.
 */
export function addSymbols(markup) {
  const parsed = new DOMParser().parseFromString(
    `<svg xmlns="${SVG}">${markup}</svg>`,
    "image/svg+xml",
  );
  const all = [...parsed.querySelectorAll("defs > g")];
  const lacking = all.filter(({ id }) => !document.getElementById(id));
  if (!lacking.length) return;
  const definitions = svg("defs", {}, ...lacking);
  document.body.append(svg("svg", { class: "symbols", "aria-hidden": "true" }, definitions));
}

/**
 * @param {string} className
 * @param {number} side
 * @param {number} corner
 */
export function box(className, side = CELL, corner = 0) {
  const edge = -side / 2;
  return svg("rect", { class: className, x: edge, y: edge, width: side, height: side, rx: corner });
}

/**
 * A dot on an empty square, and on a piece the corners round it.
 * @param {boolean} isOccupied
 */
export function target(isOccupied) {
  const corners = "M-50-50h32l-32 32zM50-50v32l-32-32zM50 50h-32l32-32zM-50 50v-32l32 32z";
  const shape = isOccupied ? svg("path", { d: corners }) : svg("circle", { r: 14 });
  return svg("g", { class: "target" }, shape);
}

/**
 * An arrow, or a frame if the points are the same.
 * @param {Point} from
 * @param {Point} to
 * @param {string} colour
 */
export function mark([x, y], [toX, toY], colour) {
  const length = Math.hypot(toX - x, toY - y);
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${angle})`;
  const shape = length ? svg("path", { d: arrow(length) }) : box("", 90, 12);
  return svg("g", { class: `mark ${colour}`, transform }, shape);
}

/** @param {number} length */
function arrow(length) {
  const [tip, neck] = [length - TIP_GAP, length - TIP_GAP - HEAD_LENGTH];
  const tail = `M${TAIL_GAP} ${SHAFT}a${SHAFT} ${SHAFT} 0 0 1 0 ${-2 * SHAFT}`;
  return `${tail}H${neck}V${-HEAD}L${tip} 0L${neck} ${HEAD}V${SHAFT}Z`;
}
