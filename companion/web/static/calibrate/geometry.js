// Distances and transforms of points.

/** @typedef {import("./types.js").Point} Point */

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function midway(a, b) {
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

/**
 * The item that is nearest to a point, if any is within reach.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Point} where
 * @param {Point} point
 * @param {number} reach
 */
export function nearest(items, where, point, reach = Number.POSITIVE_INFINITY) {
  let best;
  let least = reach;
  for (const item of items) {
    const away = distance(where(item), point);
    if (away <= least) [best, least] = [item, away];
  }
  return best;
}

/**
 * @param {number[]} h a homography, row by row
 * @param {Point} point
 * @returns {Point}
 */
export function project(h, [x, y]) {
  const depth = h[6] * x + h[7] * y + h[8];
  return [(h[0] * x + h[1] * y + h[2]) / depth, (h[3] * x + h[4] * y + h[5]) / depth];
}

/**
 * The cards' places in a picture of another size.
 * @param {import("./types.js").Places | null | undefined} places
 * @param {Point} size
 * @returns {Record<string, Point[]>}
 */
export function placesAt(places, size) {
  if (!places) return {};
  const [across, down] = [size[0] / places.size[0], size[1] / places.size[1]];
  const scaled = (/** @type {Point} */ [x, y]) => /** @type {Point} */ ([x * across, y * down]);
  return Object.fromEntries(Object.entries(places.outlines).map(([name, corners]) => [name, corners.map(scaled)]));
}

/**
 * @param {Point[]} points
 * @returns {[Point, Point]} the top left and the bottom right
 */
export function bounds(points) {
  const [xs, ys] = [points.map((point) => point[0]), points.map((point) => point[1])];
  return [
    [Math.min(...xs), Math.min(...ys)],
    [Math.max(...xs), Math.max(...ys)],
  ];
}
