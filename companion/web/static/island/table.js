// The parts of the page that every island game has: the picture, the map, and hands for the practice table.
import { revise } from "../game/live.js";
import { button, byId, el } from "../lib/dom.js";
import { map, marks, picture, pictureSize, selected } from "./board.js";
import { dragging, grab } from "./practice.js";

/** @import { Part } from "../game/types.js" */
/** @import { Match, State } from "./types.js" */

export function catchUp() {
  const offer = button("Catch up", () => revise("/api/catch-up"));
  return el("div", { class: "prompt" }, el("span", {}, "The table differs from the game."), offer);
}

/** @param {State} state */
export function tokensSeen({ table, camera }) {
  return table.sees_tokens && !["off", "fault", "lost"].includes(camera.activity);
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 */
export function island(state, match, part) {
  const { view } = match;
  const practice = state.practice;
  const backdrop = [!!practice, match.map_fits && state.table.photo];
  byId("table").classList.toggle("mapped", !!(match.board || practice || state.table.photo));
  part("picture", [backdrop, !!match.board], () => picture(state, match));
  part("map", [backdrop, match.board, pictureSize(state)], () => map(state, match));
  const marked = [view.figures, view.turn, view.questions, view.lying, match.board ? null : match.seen, selected()];
  if (byId("map").hasChildNodes()) part("marks", marked, () => marks(state, match));
  const aboard = Object.values(view.figures).map((figure) => figure.place === "aboard");
  if (!dragging()) part("grab", [practice?.autoplay || practice, aboard, selected()], () => grab(state, match));
}
