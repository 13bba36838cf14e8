// Pointing at a space, on a map of its own in a sheet.
import { current } from "../game/live.js";
import { sheet, svg } from "../lib/dom.js";
import { pointIn } from "./board.js";
import { cropOf, distance, stepOn } from "./crop.js";
import { drawSpace, move, trail } from "./drawing.js";
import { now } from "./types.js";

/**
 * @param {string[]} recorded the move as the game has it
 * @param {(space: string) => unknown} done
 */
export function pickSpace(recorded, done) {
  const board = now()?.board;
  if (!board) return;
  const step = stepOn(current(), board);
  const look = { role: "img", "aria-label": "Map of the island", viewBox: cropOf(current(), board).join(" ") };
  const drawing = svg(
    "svg",
    { ...look, "data-taps": true },
    board.links.map((link) => trail(board, link, "#8a6238", step * 0.18)),
    Object.values(board.spaces).map((space) => drawSpace(space, step)),
    move(board, recorded, "#a99bb8", step * 0.12),
  );
  drawing.onclick = (event) => {
    const away = (/** @type {string} */ name) => distance(board.spaces[name].at, pointIn(drawing, event));
    const [space] = Object.keys(board.spaces).sort((a, b) => away(a) - away(b));
    if (away(space) < step) done(space);
  };
  sheet("Tap where the move really ended", drawing);
}
