// Hands for the practice table: drag a figure, tap it to topple it, tap a treasure to take it.

import { shape } from "../game/icons.js";
import { current, redraw, send } from "../game/live.js";
import { el, svg } from "../lib/dom.js";
import { pointIn, selected, tapped } from "./board.js";
import { distance } from "./crop.js";

/** @import { Match, Point, State } from "./types.js" */
/** @typedef {{at: Point, deed: object | null, figure?: string, onTable?: boolean}} Thing what a tap on it does */

const FINGER = 23; // the radius of a handle, in the screen's pixels
const SLIP = 12; // a finger that moves less than this has tapped
const BODY = 12; // from a figure's foot to its middle, in the picture

/** @type {{thing: Thing, from: Point, dragged: boolean} | null} */
let held = null;

export function dragging() {
  return held !== null;
}

/**
 * @param {State} state
 * @param {Match} match
 * @returns {(Thing & {slab?: string})[]}
 */
function things({ practice }, { view, board }) {
  const tokens = (practice?.tokens ?? []).map(({ slab, socket, at }) => ({
    at,
    slab,
    deed: { type: "take", slab, socket },
  }));
  const [x, y] = board?.copter ?? [640, 660];
  const playing = Object.keys(view.figures).filter((figure) => view.figures[figure].place !== "aboard");
  const figures = playing.map((figure, index) => {
    const foot = practice?.figures?.[figure]?.at;
    /** @type {Point} */
    const at = foot ? [foot[0], foot[1] - BODY] : [x + 110 + 90 * index, y - BODY];
    return { at, figure, onTable: !!foot, deed: foot ? { type: "topple", figure } : null };
  });
  return [...tokens, ...figures];
}

/** @param {Thing} thing */
function pawn({ at, figure }) {
  return svg("g", { transform: `translate(${at}) translate(-20 -24) scale(1.7)` }, shape("standing", figure));
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {import("./crop.js").Crop} crop
 * @param {number} scale
 */
export function grab(state, match, crop, scale) {
  if (!state.practice || state.practice.autoplay || selected()) return null;
  const all = things(state, match);
  const handles = all.map(({ at: [cx, cy], figure, slab }) =>
    svg("circle", { class: "handle", "data-grab": figure, "data-token": slab, cx, cy, r: FINGER / scale }),
  );
  const [waiting, ghost] = [all.filter(({ figure, onTable }) => figure && !onTable).map(pawn), svg("g")];
  const look = { viewBox: crop.join(" "), "aria-hidden": true, "data-taps": true };
  const drawing = svg("svg", look, waiting, handles, ghost);

  // Handles as wide as a finger overlap, so the nearest thing counts.
  const nearest = (/** @type {Point} */ at) => [...all].sort((a, b) => distance(a.at, at) - distance(b.at, at))[0];
  let dropped = false;
  drawing.onpointerdown = (event) => {
    const from = pointIn(drawing, event);
    dropped = false;
    held = { thing: nearest(from), from, dragged: false };
    if (event.target instanceof Element) event.target.setPointerCapture(event.pointerId);
  };
  drawing.onpointermove = (event) => {
    if (!held?.thing.figure) return;
    const at = pointIn(drawing, event);
    held.dragged ||= distance(held.from, at) * scale > SLIP;
    if (held.dragged) ghost.replaceChildren(pawn({ ...held.thing, at: [at[0], at[1] - BODY] }));
  };
  drawing.onpointerup = (event) => {
    dropped = !!held?.dragged;
    if (dropped)
      send("/api/practice/deeds", { type: "carry", figure: held?.thing.figure, to: pointIn(drawing, event) });
  };
  drawing.onlostpointercapture = () => {
    held = null;
    ghost.replaceChildren();
    setTimeout(redraw); // after the click, which needs these handles
  };
  drawing.onclick = (event) => {
    const at = pointIn(drawing, event);
    const [thing, ends] = [nearest(at), current().match?.view.turn.ends ?? []];
    const nearer = (/** @type {string} */ end) =>
      distance(match.board?.spaces[end].at ?? thing.at, at) < distance(thing.at, at);
    if (dropped) return;
    if (thing.deed && !ends.some(nearer)) send("/api/practice/deeds", thing.deed);
    else tapped(at);
  };
  const treasures = state.practice.tokens?.length ? " Tap a treasure to take it." : "";
  return [drawing, el("p", { class: "hint" }, `Drag a figure, or tap it over.${treasures}`)];
}
