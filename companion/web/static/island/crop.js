// The part of the picture that the island takes up, and how large that is on the screen.
import { redraw } from "../game/live.js";
import { byId } from "../lib/dom.js";

/** @import { Board, Point, State } from "./types.js" */
/** @typedef {[left: number, top: number, width: number, height: number]} Crop */

/** @type {Point} a guess, until the photo has loaded */
let photoSize = [1920, 1080];
/** @type {ResizeObserver | null} */
let observer = null;

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {string} address */
export function measurePhoto(address) {
  const image = new Image();
  image.onload = () => {
    photoSize = [image.naturalWidth, image.naturalHeight];
    redraw();
  };
  image.src = address;
}

/**
 * @param {State} state
 * @returns {Point}
 */
export function pictureSize(state) {
  return state.practice?.size ?? photoSize;
}

/**
 * From one space to the next, in the picture's pixels.
 * @param {State} state
 * @param {Board | null} board
 */
export function stepOn(state, board) {
  if (!board) return pictureSize(state)[0] / 30;
  const lengths = board.links.map(([a, b]) => distance(board.spaces[a].at, board.spaces[b].at));
  return lengths.sort((a, b) => a - b)[lengths.length >> 1] || 50;
}

/**
 * @param {State} state
 * @param {Board | null} board
 * @returns {Crop}
 */
export function cropOf(state, board) {
  const mapped = board && [...Object.values(board.spaces).map(({ at }) => at), ...Object.values(board.slabs)];
  const points = mapped ? [...mapped, ...(board.copter ? [board.copter] : [])] : state.table.outline;
  if (!points.length) return [0, 0, ...pictureSize(state)];
  const margin = board ? 0.75 * stepOn(state, board) : 0;
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
}

/**
 * Lays the live picture under the map, which crops itself.
 * @param {Crop} crop
 * @param {Point} size of the picture
 * @returns {number} the screen's pixels to one of the picture's
 */
export function fit([left, top, width, height], size) {
  const frame = byId("board");
  if (!observer) {
    observer = new ResizeObserver(() => requestAnimationFrame(redraw));
    observer.observe(frame);
  }
  const scale = Math.min(frame.clientWidth / width, frame.clientHeight / height) || 1;
  const place = {
    left: frame.clientWidth / 2 - (left + width / 2) * scale,
    top: frame.clientHeight / 2 - (top + height / 2) * scale,
    width: size[0] * scale,
    height: size[1] * scale,
  };
  for (const [name, pixels] of Object.entries(place)) frame.style.setProperty(`--${name}`, `${pixels}px`);
  return scale;
}
