// The island: its picture, its map, the figures, and the spaces that can be tapped.

import { act, current, redraw, revise, send } from "../game/live.js";
import { keepFresh } from "../lib/api.js";
import { paint } from "../lib/colours.js";
import { el, svg } from "../lib/dom.js";
import { drawSpace, figures, haul, light, lying, placeOf, trail } from "./drawing.js";
import { now } from "./types.js";

/** @import { Board, Match, Point, State, View } from "./types.js" */

export const TRAILS = ["#ffd35c", "#7fd0ff", "#ff8cc6", "#6fdc8c"];

/** @type {string | null} the figure that is being put right */
let chosen = null;
/** @type {Point} a guess, until the photo has loaded */
let photoSize = [1920, 1080];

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
 * @returns {Point}
 */
export function pictureSize(state) {
  return state.practice?.size ?? photoSize;
}

/**
 * @param {State} state
 * @param {Match} match
 */
function stepOn(state, { board }) {
  return board ? spacing(board) : pictureSize(state)[0] / 30;
}

/** @param {string} address */
function measurePhoto(address) {
  const image = new Image();
  image.onload = () => {
    photoSize = [image.naturalWidth, image.naturalHeight];
    redraw();
  };
  image.src = address;
}

/**
 * What stays the same all game, which is most of the drawing. Its #marks is left for `marks` to fill.
 * @param {State} state
 * @param {Match} match
 */
export function map(state, match) {
  const photo = !state.practice && match.map_fits && state.table.photo && `/api/board.jpg?photo=${state.table.photo}`;
  if (!match.board && !photo && !state.practice) return null;
  if (photo) measurePhoto(photo);
  const [[width, height], step] = [pictureSize(state), stepOn(state, match)];
  const board = state.practice ? null : match.board; // the practice table's picture has its own spaces
  const viewBox = (board ? bounds(board, step) : [0, 0, width, height]).join(" ");
  const drawing = svg(
    "svg",
    { role: "img", "aria-label": "Map of the island", viewBox, "data-taps": true },
    photo && svg("image", { href: photo, width, height, opacity: board ? 0.6 : 1 }),
    board?.links.map((link) => trail(board, link, "#8a6238", step * 0.18)),
    board && Object.values(board.spaces).map((space) => drawSpace(space, step)),
    svg("g", { id: "marks" }),
  );
  drawing.onclick = (event) => tapped(pointIn(drawing, event), step);
  return drawing;
}

/**
 * @param {State} state
 * @param {Match} match
 */
export function marks(state, match) {
  const [{ board, view }, step] = [match, stepOn(state, match)];
  const pawns = figures(match, step, !!state.practice);
  if (!board) return pawns;
  const ways = view.questions.find((prompt) => prompt.topic === "way")?.options ?? [];
  const lit = selected() ? [] : targets(view);
  return [
    trail(board, view.turn.trail, paint(view.turn.figure), step * 0.1),
    ...ways.map((way, index) => trail(board, way.trail, TRAILS[index % 4], (step * 0.24) / (index + 1))),
    ...lit.map((name) => light(board, name, step)),
    ...lying(board, view, step),
    ...pawns,
    ...lit.flatMap((name) => haul(board, view, name, step)),
  ];
}
