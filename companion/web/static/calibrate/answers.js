// What a tap on the picture does to the map, in answer to one of the questions that finish it.

import { distance, nearest } from "./geometry.js";
import * as edits from "./mapedits.js";
import { STAMPS } from "./stamps.js";

/**
 * @typedef {import("./types.js").Board} Board
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./types.js").Question} Question
 */

/**
 * The space that a tap means, if it is near enough to one.
 * @param {Board} board
 * @param {Point} at
 */
export function spaceUnder(board, at) {
  const { spaces } = board;
  return nearest(Object.keys(spaces), (name) => spaces[name].at, at, 0.55 * edits.usualStep(board));
}

/**
 * A new space splits the link that it lies on. Elsewhere it joins the nearest space, and one on its other side.
 * @param {Board} board
 * @param {Point} at
 * @param {boolean} linked
 */
export function insertSpace(board, at, linked = true) {
  const step = edits.usualStep(board);
  const away = (/** @type {string} */ name) => distance(board.spaces[name].at, at);
  const apart = (/** @type {string[]} */ [a, b]) => distance(board.spaces[a].at, board.spaces[b].at);
  const [first, ...others] = Object.keys(board.spaces).sort((a, b) => away(a) - away(b));
  const split = board.links.find((link) => away(link[0]) + away(link[1]) < 1.15 * apart(link));
  const beyond = others.find(
    (name) =>
      away(name) < 1.7 * step &&
      apart([name, first]) > (edits.isLooseEnd(board, name) ? 0.7 : 0.95) * (away(name) + away(first)),
  );
  const name = edits.addSpace(board, at);
  if (!linked) return name;
  if (split) edits.toggleLink(board, split[0], split[1]);
  for (const other of split ?? [first, beyond]) if (other) edits.toggleLink(board, name, other);
  return name;
}

/**
 * Marks the space under a tap as the question says. Where the map has none, one is added.
 * @param {Board} board
 * @param {Question} question
 * @param {Point} at
 * @param {boolean} another the tap adds to what has that mark already
 */
export function mark(board, { stamp, taps, cave, linked }, at, another) {
  if (stamp === "copter") {
    board.copter = at;
    return;
  }
  const name = spaceUnder(board, at) ?? insertSpace(board, at, linked);
  const space = board.spaces[name];
  if (cave) {
    for (const each of Object.values(board.spaces)) if (each.cave === cave && !another) each.cave = null;
    space.cave = cave;
  } else if (taps === "many" || !space.marks.includes(stamp)) edits.toggleMark(board, name, stamp);
}

/**
 * Whether the map has what the question asks for.
 * @param {Board} board
 * @param {Question} question
 */
export function isAnswered(board, { stamp, cave }) {
  if (stamp === "copter") return Boolean(board.copter);
  return Object.values(board.spaces).some((space) =>
    cave ? space.cave === cave : stamp in STAMPS && space.marks.includes(stamp),
  );
}
