// Draws a map over its photo. Nothing is drawn on a space's middle, where its number or symbol is printed.

import { paint } from "../lib/colours.js";
import { svg } from "../lib/dom.js";
import { distance } from "./geometry.js";
import { usualStep } from "./mapedits.js";
import { line, pin } from "./marks.js";
import { STAMPS } from "./stamps.js";

/** @typedef {import("./types.js").Point} Point */

/**
 * @param {{ sign: string, paint: string }} stamp
 * @param {number} radius
 * @param {Point} offset in screen pixels
 */
function badge({ sign, paint }, radius, [x, y] = [0, 0]) {
  return svg(
    "g",
    { class: "badge", transform: `translate(${x} ${y}) scale(${radius / 12})` },
    svg("circle", { r: 12, fill: paint }),
    svg("text", {}, sign),
  );
}

/** @param {import("./types.js").Space} space */
function stampsOn({ marks, cave, snapshot }) {
  return [
    ...(cave ? [{ ...STAMPS.cave, sign: String(cave) }] : []),
    ...(snapshot ? [{ ...STAMPS.snapshot, paint: paint(snapshot) }] : []),
    ...marks.flatMap((mark) => STAMPS[mark] ?? []), // a doubtful space is ringed like any fault
  ];
}

/**
 * The part of a line that lies outside the rings at its ends.
 * @param {Point} from
 * @param {Point} to
 * @param {number} gap
 * @returns {Point[]}
 */
function between(from, to, gap) {
  const share = Math.min(gap / distance(from, to), 0.45);
  return [share, 1 - share].map((along) => [from[0] + along * (to[0] - from[0]), from[1] + along * (to[1] - from[1])]);
}

/**
 * @param {import("./types.js").Board} board
 * @param {number} pixel
 * @param {Record<string, Point[]>} tokens by kind
 */
export function drawMap(board, pixel, tokens = {}) {
  const { spaces, slabs, links, copter } = board;
  const radius = Math.max((0.3 * usualStep(board)) / pixel || 12, 4);
  const size = Math.min(Math.max(0.8 * radius, 7), 14);
  /** @type {(place: number) => Point} */
  const beside = (place) => [0.75 * (radius + size) + 1.6 * size * place, -0.75 * (radius + size)];
  const all = Object.values(spaces);
  const token = (/** @type {string} */ kind) => svg("circle", { r: 0.75 * radius, stroke: paint(kind) });
  return [
    ...links.map(([a, b]) => line(between(spaces[a].at, spaces[b].at, radius * pixel), "link")),
    ...all.flatMap(({ at, slab }) =>
      slab ? [line([between(at, slabs[slab], radius * pixel)[0], slabs[slab]], "reach")] : [],
    ),
    ...all.map((space) =>
      pin(space.at, pixel, "space", svg("circle", { r: radius, class: "shade" }), svg("circle", { r: radius })),
    ),
    ...Object.entries(tokens).flatMap(([kind, places]) => places.map((at) => pin(at, pixel, "token", token(kind)))),
    ...Object.values(slabs).map((at) => pin(at, pixel, "slab", badge(STAMPS.slab, 0.8 * size))),
    ...(copter ? [pin(copter, pixel, "copter", badge(STAMPS.copter, size))] : []),
    ...all.flatMap((space) =>
      stampsOn(space).map((stamp, place) => pin(space.at, pixel, "stamp", badge(stamp, size, beside(place)))),
    ),
  ];
}
