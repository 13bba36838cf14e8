// Draws a map over its photo.

import { paint } from "../lib/colours.js";
import { svg } from "../lib/dom.js";
import { usualStep } from "./mapedits.js";
import { line, pin } from "./marks.js";
import { STAMPS } from "./stamps.js";

/** @typedef {import("./types.js").Point} Point */

/**
 * @param {{ sign: string, paint: string }} stamp
 * @param {number} radius
 * @param {number} place 0 covers the space, and later ones sit beside it
 */
function badge({ sign, paint }, radius, place = 0) {
  return svg(
    "g",
    { class: "badge", transform: `translate(${place * radius * 1.2} ${-place * radius * 0.8}) scale(${radius / 12})` },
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
 * @param {import("./types.js").Board} board
 * @param {number} pixel
 */
export function drawMap(board, pixel) {
  const { spaces, slabs, links, copter } = board;
  const radius = Math.min(Math.max((0.24 * usualStep(board)) / pixel || 10, 4), 15);
  const large = Math.max(1.3 * radius, 8);
  const all = Object.values(spaces);
  return [
    ...links.map(([a, b]) => line([spaces[a].at, spaces[b].at], "link")),
    ...all.flatMap(({ at, slab }) => (slab ? [line([at, slabs[slab]], "reach")] : [])),
    ...Object.values(slabs).map((at) => pin(at, pixel, "slab", badge(STAMPS.slab, large))),
    ...(copter ? [pin(copter, pixel, "copter", badge(STAMPS.copter, large))] : []),
    ...all.map((space) => {
      const badges = stampsOn(space).map((stamp, place) => badge(stamp, large, place));
      return pin(space.at, pixel, "space", svg("circle", { r: radius }), ...badges);
    }),
  ];
}
