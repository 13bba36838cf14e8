// The island: its picture, its map, the figures, and the spaces that can be tapped.

import { isFolded } from "../game/fold.js";
import { act, current, redraw, revise, send } from "../game/live.js";
import { keepFresh } from "../lib/api.js";
import { paint } from "../lib/colours.js";
import { el, svg } from "../lib/dom.js";
import { distance, measurePhoto, pictureSize, stepOn } from "./crop.js";
import { drawSpace, figures, haul, light, lying, move, placeOf, trail } from "./drawing.js";
import { now } from "./types.js";

/** @import { Match, Point, State, View } from "./types.js" */

export const TRAILS = ["#ffd35c", "#7fd0ff", "#ff8cc6", "#6fdc8c"];
const SMALLEST_FIGURE = 30; // in the screen's pixels

/** @type {string | null} the figure that is being put right */
let chosen = null;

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
 * @param {State} state
 * @param {Match} match
 */
export function picture(state, match) {
  if (state.practice)
    return keepFresh(el("img", { class: "cropped", alt: "The practice table" }), "/api/camera.jpg", 70);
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
 */
export function tapped(at) {
  const [match, { practice }] = [now(), current()];
  if (!match) return;
  const { board, view } = match;
  const step = stepOn(current(), board);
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
 * What stays the same all game, which is most of the drawing. Its #marks is left for `marks` to fill.
 * @param {State} state
 * @param {Match} match
 * @param {import("./crop.js").Crop} crop
 */
export function map(state, match, crop) {
  const photo = !state.practice && match.map_fits && state.table.photo && `/api/board.jpg?photo=${state.table.photo}`;
  if (!match.board && !photo && !state.practice) return null;
  if (photo) measurePhoto(photo);
  const [[width, height], step] = [pictureSize(state), stepOn(state, match.board)];
  const board = state.practice ? null : match.board; // the practice table's picture has its own spaces
  const drawing = svg(
    "svg",
    { role: "img", "aria-label": "Map of the island", viewBox: crop.join(" "), "data-taps": true },
    photo && svg("image", { href: photo, width, height, opacity: board ? 0.6 : 1 }),
    board?.links.map((link) => trail(board, link, "#8a6238", step * 0.18)),
    board && Object.values(board.spaces).map((space) => drawSpace(space, step)),
    svg("g", { id: "marks" }),
  );
  drawing.onclick = (event) => {
    if (isFolded() && !selected()) return; // that touch only brings the buttons out
    event.preventDefault();
    tapped(pointIn(drawing, event));
  };
  return drawing;
}

/**
 * This turn's move, or until there is one, the move before.
 * @param {Match} match
 * @returns {{figure: string, spaces: string[]} | undefined}
 */
export function lastMove({ view, events }) {
  if (view.turn.trail.length) return { figure: view.turn.figure, spaces: view.turn.trail };
  const { figure, spaces } = events?.filter(({ type }) => type === "moved").pop()?.facts ?? {};
  return spaces && { figure, spaces };
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {number} scale
 */
export function marks(state, match, scale) {
  const [{ board, view }, step] = [match, stepOn(state, match.board)];
  const pawns = figures(match, Math.max(step, SMALLEST_FIGURE / scale), !!state.practice);
  if (!board) return pawns;
  const ways = view.questions.find((prompt) => prompt.topic === "way")?.options ?? [];
  const [lit, moved] = [selected() ? [] : targets(view), lastMove(match)];
  return [
    moved && move(board, moved.spaces, paint(moved.figure), Math.max(step * 0.2, 6 / scale)),
    ...ways.map((way, index) => trail(board, way.trail, TRAILS[index % 4], (step * 0.24) / (index + 1))),
    ...lit.map((name) => light(board, name, step)),
    ...lying(board, view, step),
    ...pawns,
    ...lit.flatMap((name) => haul(board, view, name, step)),
  ];
}
