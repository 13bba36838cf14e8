// The parts of the page that every island game has: the picture, the map, and hands for the practice table.
import { revise } from "../game/live.js";
import { button, byId, el } from "../lib/dom.js";
import { lastMove, map, marks, picture, selected } from "./board.js";
import { cropOf, fit, pictureSize } from "./crop.js";
import { dragging, grab } from "./practice.js";
import { row } from "./prompts.js";

/** @import { Ask, Part } from "../game/types.js" */
/** @import { Match, Prompt, State } from "./types.js" */

/**
 * @param {Prompt} prompt
 * @param {boolean} quiet
 * @returns {Ask}
 */
export function promptAsk(prompt, quiet = false) {
  return { about: `${prompt.topic} ${prompt.text}`, shows: prompt, quiet, make: () => row(prompt, true) };
}

/**
 * What the rules wait to be told, and whether to take the table as it stands.
 * @param {Match} match
 * @returns {Ask[]}
 */
export function asks({ view, differs }) {
  const catchUp = () => {
    const offer = button("Catch up", () => revise("/api/catch-up"));
    return el("div", { class: "prompt asked" }, el("span", {}, "The table differs from the game."), offer);
  };
  const asked = view.questions.map((prompt) => promptAsk(prompt));
  return differs ? [...asked, { about: "catching up", quiet: true, make: catchUp }] : asked;
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 */
export function island(state, match, part) {
  const { view, board } = match;
  const practice = state.practice;
  const backdrop = [!!practice, match.map_fits && state.table.photo];
  byId("table").classList.toggle("mapped", !!(board || practice));
  const crop = cropOf(state, board);
  const scale = fit(crop, pictureSize(state));
  part("picture", [backdrop, !!board], () => picture(state, match));
  part("map", [backdrop, board, crop, pictureSize(state)], () => map(state, match, crop));
  const marked = [view.figures, view.turn, view.questions, view.lying, board ? null : match.seen, lastMove(match)];
  if (byId("map").hasChildNodes()) part("marks", [marked, selected(), scale], () => marks(state, match, scale));
  const aboard = Object.values(view.figures).map((figure) => figure.place === "aboard");
  const handles = [practice?.autoplay || practice, aboard, selected(), scale];
  if (!dragging()) part("grab", handles, () => grab(state, match, crop, scale));
}
