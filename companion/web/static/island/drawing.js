// What is drawn on an island's map: spaces, trails, figures, and where a move can end.

import { shape } from "../game/icons.js";
import { paint } from "../lib/colours.js";
import { svg } from "../lib/dom.js";

/** @import { Board, Match, Point, Space, View } from "./types.js" */

const DARK = ["helipad", "dark", "pit"];
/** @type {Record<string, string>} */
const SIGNS = {
  helipad: "H",
  heart: "♥",
  bridge: "≡",
  ladder: "≡",
  start: "S",
  altar: "A",
  summit: "▲",
  dock: "D",
  pit: "P",
  water: "≈",
};

/**
 * @param {Space} space
 * @param {number} step
 */
export function drawSpace(space, step) {
  const [x, y] = space.at;
  const dark = space.cave || space.marks.some((mark) => DARK.includes(mark));
  const edge = space.snapshot ? paint(space.snapshot) : dark ? "#b79b6e" : "#3b2a1c";
  const sign = space.cave ?? space.marks.map((mark) => SIGNS[mark]).find(Boolean) ?? (space.slab ? "◆" : "");
  return svg(
    "g",
    { class: dark ? "space dark" : "space" },
    svg("circle", { cx: x, cy: y, r: step * 0.3, stroke: edge, "stroke-width": step * (space.snapshot ? 0.14 : 0.04) }),
    svg("text", { x, y: y + step * 0.14, "font-size": step * 0.4 }, sign),
  );
}

/**
 * @param {Board} board
 * @param {string[]} spaces
 * @param {string} stroke
 * @param {number} width
 */
export function trail(board, spaces, stroke, width) {
  const points = spaces.flatMap((name) => board.spaces[name]?.at ?? []).join(" ");
  return svg("polyline", { class: "trail", points, stroke, "stroke-width": width });
}

/**
 * A move, with a dot where it began and an arrowhead on each step. A jump between caves is dotted.
 * @param {Board} board
 * @param {string[]} spaces
 * @param {string} colour
 * @param {number} width
 */
export function move(board, spaces, colour, width) {
  const known = spaces.filter((name) => board.spaces[name]);
  if (known.length < 2) return null;
  const steps = known.slice(1).map((name, index) => {
    const [from, to] = [board.spaces[known[index]], board.spaces[name]];
    const [[ax, ay], [bx, by]] = [from.at, to.at];
    const turned = (Math.atan2(by - ay, bx - ax) * 180) / Math.PI;
    const transform = `translate(${(ax + bx) / 2} ${(ay + by) / 2}) rotate(${turned}) scale(${width})`;
    return { d: `M${ax} ${ay}L${bx} ${by}`, dashes: from.cave && to.cave && `0 ${2.5 * width}`, transform };
  });
  const lines = (/** @type {string} */ stroke, /** @type {number} */ wide) =>
    steps.map(({ d, dashes }) => svg("path", { d, stroke, "stroke-width": wide, "stroke-dasharray": dashes || null }));
  const [cx, cy] = board.spaces[known[0]].at;
  return svg(
    "g",
    { class: "move", "data-move": known.join(" ") },
    lines("#fff", width * 1.6),
    lines(colour, width),
    svg("circle", { cx, cy, r: width * 1.2, fill: colour, stroke: "#fff", "stroke-width": width * 0.3 }),
    steps.map(({ transform }) => svg("path", { class: "arrow", d: "M-.7-1.1L1 0-.7 1.1z", fill: colour, transform })),
  );
}

/**
 * @param {Match} match
 * @param {string} colour
 * @returns {Point | null | undefined}
 */
export function placeOf({ board, view, seen }, colour) {
  const figure = view.figures[colour];
  if (figure.place !== "island") return null;
  const space = figure.space ?? (figure.down?.where === "off" ? null : figure.down?.near[0]);
  return board ? board.spaces[space ?? ""]?.at : seen?.[colour];
}

/**
 * Figures that share a space stand side by side.
 * @param {Match} match
 * @param {string} colour
 * @param {number} step
 */
function drawnAt(match, colour, step) {
  const at = placeOf(match, colour);
  const sharing = Object.keys(match.view.figures).filter((other) => placeOf(match, other) === at);
  return at && [at[0] + (sharing.indexOf(colour) - (sharing.length - 1) / 2) * step * 0.45, at[1]];
}

/**
 * On the practice table the figures are in the picture, so a ring shows what the game makes of them.
 * @param {Match} match
 * @param {number} step
 * @param {boolean} ringOnly
 */
export function figures(match, step, ringOnly) {
  return Object.entries(match.view.figures).map(([colour, figure]) => {
    const at = drawnAt(match, colour, step);
    const look = { class: ringOnly ? "ring" : "figure", "data-figure": colour, stroke: paint(colour) };
    return (
      at &&
      svg(
        "g",
        { transform: `translate(${at}) scale(${step / 28})`, ...look },
        svg("circle", { r: 14, "stroke-dasharray": figure.down && "4 4" }),
        !ringOnly &&
          svg("g", { transform: "translate(-10 -10) scale(.84)" }, shape(figure.down ? "fallen" : "standing", colour)),
        !ringOnly &&
          svg("text", { class: "count", x: 12, y: 18, "font-size": 15, "stroke-width": 4 }, [...figure.who][0]),
      )
    );
  });
}

/**
 * A lit space. A cave is square, so that its number is not taken for a roll.
 * @param {Board} board
 * @param {string} name
 * @param {number} step
 */
export function light({ spaces }, name, step) {
  const [[cx, cy], half] = [spaces[name].at, step * 0.42];
  const look = { class: "lit", "data-space": name, "stroke-width": step * 0.12 };
  if (spaces[name].cave) return svg("rect", { ...look, x: cx - half, y: cy - half, width: 2 * half, height: 2 * half });
  return svg("circle", { ...look, cx, cy, r: step * 0.44 });
}

/**
 * Over a lit space: the roll that leads there, and what would be collected on the way.
 * @param {Board} board
 * @param {View} view
 * @param {string} name
 * @param {number} step
 */
export function haul({ spaces }, { turn }, name, step) {
  const [[x, y], things, count] = [spaces[name].at, turn.collects[name] ?? [], turn.counts?.[name]];
  const place = `translate(${x} ${y - step * 0.95}) scale(${step / 52}) translate(${-11 * things.length} 0)`;
  const type = { class: "count", "font-size": step * 0.52, "stroke-width": step * 0.1 };
  return [
    count ? svg("text", { ...type, x, y: y + step * 0.18 }, count) : null,
    svg(
      "g",
      { class: "haul", "data-haul": name, transform: place },
      things.length > 0 && svg("rect", { x: -3, y: -3, width: 22 * things.length + 8, height: 30, rx: 9 }),
      things.map(([thing, colour], index) => svg("g", { transform: `translate(${22 * index})` }, shape(thing, colour))),
    ),
  ];
}

/**
 * @param {Board} board
 * @param {View} view
 * @param {number} step
 */
export function lying({ spaces }, view, step) {
  return Object.entries(view.lying ?? {}).map(([name, thing]) => {
    const transform = `translate(${spaces[name].at}) scale(${step / 30}) translate(-12 -12)`;
    return svg("g", { class: "lying", "data-lying": name, transform }, shape(thing));
  });
}
