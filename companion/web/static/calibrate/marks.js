// The shapes that are drawn over pictures. `pixel` is the size of a screen pixel, so they keep their size when zoomed.

import { paint } from "../lib/colours.js";
import { button, el, svg } from "../lib/dom.js";
import { bounds, midway } from "./geometry.js";

/** @typedef {import("./types.js").Point} Point */

/**
 * @param {Point} at
 * @param {number} pixel
 * @param {string} kind
 * @param {(SVGElement | false)[]} children drawn in screen pixels round the point
 */
export function pin([x, y], pixel, kind, ...children) {
  return svg("g", { class: kind, transform: `translate(${x} ${y}) scale(${pixel})` }, children);
}

/**
 * @param {Point} at
 * @param {number} pixel
 * @param {string} label
 */
export function handle(at, pixel, label = "") {
  return pin(at, pixel, "handle", svg("circle", { r: 22 }), label ? svg("text", {}, label) : svg("circle", { r: 2 }));
}

/**
 * A ring round a piece, which leaves the piece itself in view.
 * @param {Point} at
 * @param {number} pixel
 * @param {string} colour
 * @param {string} label
 */
export function ring(at, pixel, colour, label) {
  const rim = svg("circle", { r: 22, stroke: paint(colour) });
  return pin(at, pixel, "ring", svg("circle", { r: 22, class: "shade" }), rim, svg("text", { y: 38 }, label));
}

/**
 * @param {Point[]} points
 * @param {string} kind
 */
export function shape(points, kind) {
  return svg("polygon", { class: kind, points: points.join(" ") });
}

/**
 * @param {Point} at
 * @param {number} pixel
 * @param {string} words
 */
export function label(at, pixel, words) {
  return pin(at, pixel, "ring", svg("text", {}, words));
}

/**
 * The places where cards are played, each with its name.
 * @param {Record<string, Point[]>} outlines
 * @param {Record<string, string>} words
 * @param {number} pixel
 */
export function placeMarks(outlines, words, pixel) {
  return Object.entries(outlines).flatMap(([name, corners]) => [
    shape(corners, "covered"),
    label(midway(...bounds(corners)), pixel, words[name]),
  ]);
}

/**
 * @param {Point[]} points
 * @param {string} kind
 */
export function line(points, kind) {
  return svg("polyline", { class: kind, points: points.join(" ") });
}

/** @param {string} colour */
export function dot(colour) {
  return el("i", { class: "dot", style: `background: ${paint(colour)}` });
}

/**
 * @param {string[]} colours
 * @param {(colour: string) => unknown} pick
 * @param {string} chosen
 */
export function palette(colours, pick, chosen = "") {
  const chip = (/** @type {string} */ colour) =>
    button([dot(colour), colour], () => pick(colour), { "aria-pressed": colour === chosen });
  return el("div", { class: "tiles" }, colours.map(chip));
}
