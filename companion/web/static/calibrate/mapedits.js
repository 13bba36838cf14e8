// Small changes to a map, made in place. The server checks each result.

import { distance } from "./geometry.js";
import { STAMPS } from "./stamps.js";

/**
 * @typedef {import("./types.js").Board} Board
 * @typedef {import("./types.js").Point} Point
 */

/**
 * @param {Board | null} board
 * @returns {Board}
 */
export function copyOf(board) {
  return board ? JSON.parse(JSON.stringify(board)) : { spaces: {}, links: [], slabs: {}, copter: null };
}

/**
 * The usual distance between linked spaces, or 0 while there are none.
 * @param {Board} board
 */
export function usualStep({ links, spaces }) {
  const lengths = links.map(([a, b]) => distance(spaces[a].at, spaces[b].at)).sort((a, b) => a - b);
  return lengths[lengths.length >> 1] ?? 0;
}

/**
 * @param {object} taken
 * @param {string} prefix
 */
function freeName(taken, prefix) {
  let number = 1;
  while (`${prefix}${number}` in taken) number += 1;
  return `${prefix}${number}`;
}

/**
 * @param {Board} board
 * @param {Point} at
 */
export function addSpace(board, at) {
  const name = freeName(board.spaces, "s");
  board.spaces[name] = { at, marks: [], cave: null, slab: null, snapshot: null };
  return name;
}

/**
 * @param {Board} board
 * @param {string} a
 * @param {string} b
 */
export function linked(board, a, b) {
  return board.links.some((link) => link.includes(a) && link.includes(b));
}

/**
 * @param {Board} board
 * @param {string} name
 */
export function isLooseEnd(board, name) {
  return board.links.filter((link) => link.includes(name)).length < 2;
}

/**
 * @param {Board} board
 * @param {string} a
 * @param {string} b
 */
export function toggleLink(board, a, b) {
  if (linked(board, a, b)) board.links = board.links.filter((link) => !(link.includes(a) && link.includes(b)));
  else board.links.push([a, b]);
}

/**
 * A space in the middle of a trail leaves no gap behind.
 * @param {Board} board
 * @param {string} name
 */
export function removeSpace(board, name) {
  const beside = board.links.filter((link) => link.includes(name)).map(([a, b]) => (a === name ? b : a));
  board.links = board.links.filter((link) => !link.includes(name));
  delete board.spaces[name];
  for (const space of Object.values(board.spaces)) if (space.pit === name) space.pit = null;
  const [a, b] = beside;
  if (beside.length === 2 && a !== b && !linked(board, a, b)) toggleLink(board, a, b);
}

/**
 * @param {Board} board
 * @param {Point} at
 */
export function addSlab(board, at) {
  const name = freeName(board.slabs, "slab");
  board.slabs[name] = at;
  return name;
}

/**
 * @param {Board} board
 * @param {string} name
 */
export function removeSlab(board, name) {
  delete board.slabs[name];
  for (const space of Object.values(board.spaces)) if (space.slab === name) space.slab = null;
}

/**
 * @param {Board} board
 * @param {string} name
 * @param {string} mark
 */
export function toggleMark(board, name, mark) {
  const space = board.spaces[name];
  const had = space.marks.includes(mark);
  for (const each of STAMPS[mark].single ? Object.values(board.spaces) : [space]) {
    each.marks = each.marks.filter((other) => other !== mark);
  }
  if (!had) space.marks.push(mark);
}
