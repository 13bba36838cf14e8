// The island: its picture, its map, the figures, and the spaces that can be tapped.

import { shape } from "../game/icons.js";
import { act, current, redraw, revise, send } from "../game/live.js";
import { keepFresh } from "../lib/api.js";
import { paint } from "../lib/colours.js";
import { el, svg } from "../lib/dom.js";
import { now } from "./types.js";

/** @import { Board, Match, Point, Space, State, View } from "./types.js" */

export const TRAILS = ["#ffd35c", "#7fd0ff", "#ff8cc6", "#6fdc8c"];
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

/** @type {string | null} the figure that is being put right */
let chosen = null;
/** @type {Point | null} */
let photoSize = null;

export function selected() {
  return chosen && now()?.view.figures[chosen] ? chosen : null;
}

/** @param {string | null} colour */
export function select(colour) {
  chosen = colour === chosen ? null : colour;
  redraw();
}

/** @param {{pose: string, space?: string, at?: Point}} truth */
export function correct(truth) {
  const figure = chosen;
  select(null);
  return revise("/api/correct", { figure, ...truth });
}

/**
 * @param {SVGSVGElement} drawing
 * @param {MouseEvent} event
 * @returns {Point}
 */
export function pointIn(drawing, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM()?.inverse());
  return [x, y];
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {Board} board */
function spacing(board) {
  const lengths = board.links.map(([a, b]) => distance(board.spaces[a].at, board.spaces[b].at));
  return lengths.sort((a, b) => a - b)[lengths.length >> 1] || 50;
}

/**
 * @param {State} state
 * @param {Match} match
 */
export function picture(state, match) {
  if (state.practice) return keepFresh(el("img", { alt: "The practice table" }), "/api/camera.jpg", 70);
  if (match.board || state.table.photo) return null;
  return el("img", { class: "scenery", src: "/static/art/island.svg", alt: "" });
}

/**
 * @param {Space} space
 * @param {number} step
 */
function drawSpace(space, step) {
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
function trail(board, spaces, stroke, width) {
  const points = spaces.flatMap((name) => board.spaces[name]?.at ?? []).join(" ");
  return svg("polyline", { class: "trail", points, stroke, "stroke-width": width });
}

/**
 * @param {Match} match
 * @param {string} colour
 * @returns {Point | null | undefined}
 */
function placeOf({ board, view, seen }, colour) {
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
function figures(match, step, ringOnly) {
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

/** @param {View} view */
function targets(view) {
  return view.turn.stands?.length ? view.turn.stands : view.turn.ends;
}

/**
 * A finger is wider than a space, so the nearest one counts, and one that is lit counts as nearer.
 * @param {Point} at
 * @param {number} step
 */
function tapped(at, step) {
  const [match, { practice }] = [now(), current()];
  if (!match) return;
  const { board, view } = match;
  const figure = view.turn.mover ?? view.turn.figure;
  const onFigure = Object.keys(view.figures).find(
    (colour) => distance(placeOf(match, colour) ?? [-1e9, 0], at) < step / 2,
  );
  if (!board) return selected() ? correct({ pose: "standing", at }) : select(onFigure ?? null);
  const lit = selected() ? [] : targets(view);
  const away = (/** @type {string} */ name) => distance(board.spaces[name].at, at) * (lit.includes(name) ? 0.8 : 1);
  const [space] = Object.keys(board.spaces).sort((a, b) => away(a) - away(b));
  if (away(space) > step) return select(null);
  if (selected()) return correct({ pose: "standing", space });
  if (practice) return send("/api/practice/deeds", { type: "carry", figure, to: board.spaces[space].at });
  if (view.turn.taps?.[space]) return act(...view.turn.taps[space]);
  if (onFigure && !lit.includes(space)) return select(onFigure);
  return act(view.turn.stands ? { type: "stand_up", figure, space } : { type: "move", figure, to: space });
}

/**
 * @param {Board} board
 * @param {number} step
 */
function bounds(board, step) {
  const points = [...Object.values(board.spaces).map((space) => space.at), ...Object.values(board.slabs)];
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs) - step, Math.min(...ys) - step];
  return [left, top, Math.max(...xs) + step - left, Math.max(...ys) + step - top];
}

/**
 * @param {State} state
 * @param {Match} match
 */
export function map(state, match) {
  const { board, view } = match;
  const photo = !state.practice && match.map_fits && state.table.photo && `/api/board.jpg?photo=${state.table.photo}`;
  if (!board && !photo && !state.practice) return null;
  const drawing = svg("svg", { role: "img", "aria-label": "Map of the island" });
  const draw = () => {
    const size = state.practice?.size ?? photoSize ?? [1920, 1080];
    const step = board ? spacing(board) : size[0] / 30;
    drawing.setAttribute("viewBox", (board && !state.practice ? bounds(board, step) : [0, 0, ...size]).join(" "));
    drawing.onclick = (event) => tapped(pointIn(drawing, event), step);
    const ways = view.questions.find((prompt) => prompt.topic === "way")?.options ?? [];
    const light = (/** @type {string} */ name) => {
      const [cx, cy] = board?.spaces[name].at ?? [0, 0];
      const look = { class: "lit", "data-space": name, "stroke-width": step * 0.12 };
      const half = step * 0.42;
      // A cave is square, so that its number is not taken for a roll.
      if (board?.spaces[name].cave)
        return svg("rect", { ...look, x: cx - half, y: cy - half, width: 2 * half, height: 2 * half });
      return svg("circle", { ...look, cx, cy, r: step * 0.44 });
    };
    const haul = (/** @type {string} */ name) => {
      const things = view.turn.collects[name] ?? [];
      const [x, y] = board?.spaces[name].at ?? [0, 0];
      const place = `translate(${x} ${y - step * 0.95}) scale(${step / 52}) translate(${-11 * things.length} 0)`;
      return svg(
        "g",
        { class: "haul", "data-haul": name, transform: place },
        things.length > 0 && svg("rect", { x: -3, y: -3, width: 22 * things.length + 8, height: 30, rx: 9 }),
        things.map(([thing, colour], index) =>
          svg("g", { transform: `translate(${22 * index})` }, shape(thing, colour)),
        ),
      );
    };
    const count = (/** @type {[string, number]} */ [name, steps]) => {
      const [x, y] = board?.spaces[name].at ?? [0, 0];
      return svg(
        "text",
        { class: "count", x, y: y + step * 0.18, "font-size": step * 0.52, "stroke-width": step * 0.1 },
        steps,
      );
    };
    const lying = (/** @type {[string, string]} */ [name, thing]) => {
      const transform = `translate(${board?.spaces[name].at}) scale(${step / 30}) translate(-12 -12)`;
      return svg("g", { class: "lying", "data-lying": name, transform }, shape(thing));
    };
    const layers = [
      photo && svg("image", { href: photo, width: size[0], height: size[1], opacity: board ? 0.6 : 1 }),
      ...(board && !state.practice ? board.links.map((link) => trail(board, link, "#8a6238", step * 0.18)) : []),
      ...(board && !state.practice ? Object.values(board.spaces).map((space) => drawSpace(space, step)) : []),
      board && trail(board, view.turn.trail, paint(view.turn.figure), step * 0.1),
      ...ways.map((way, index) => board && trail(board, way.trail, TRAILS[index % 4], (step * 0.24) / (index + 1))),
      ...(selected() ? [] : targets(view).map(light)),
      ...(selected() ? [] : Object.entries(view.turn.counts ?? {}).map(count)),
      ...Object.entries(view.lying ?? {}).map(lying),
      ...figures(match, step, !!state.practice),
      ...(selected() ? [] : targets(view).map(haul)),
    ];
    drawing.replaceChildren(...layers.flatMap((layer) => layer || []));
  };
  draw();
  if (photo) {
    const image = new Image();
    image.onload = () => {
      photoSize = [image.naturalWidth, image.naturalHeight];
      draw();
    };
    image.src = photo;
  }
  return drawing;
}
