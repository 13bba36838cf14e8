// The Curse of Vul-Kar's page.
import { revise } from "../game/live.js";
import { button, byId, el } from "../lib/dom.js";
import { banner } from "./banner.js";
import { map, picture, selected } from "./board.js";
import { bump } from "./bump.js";
import { cards } from "./cards.js";
import { countUp, result } from "./ending.js";
import { gauges } from "./gauges.js";
import { dragging, grab } from "./practice.js";
import { prompts } from "./prompts.js";
import { scores } from "./scores.js";

export { edit, face } from "./faces.js";
export { fix } from "./fix.js";
export { seating } from "./seating.js";

/** @import { Part } from "../game/types.js" */
/** @import { Match, State } from "./types.js" */

export const title = "The Curse of Vul-Kar";

function catchUp() {
  const offer = button("Catch up", () => revise("/api/catch-up"));
  return el("div", { class: "prompt" }, el("span", {}, "The table differs from the game."), offer);
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 */
function table(state, match, part) {
  const { view } = match;
  const practice = state.practice;
  const backdrop = [!!practice, match.map_fits && state.table.photo];
  byId("table").classList.toggle("mapped", !!(match.board || practice || state.table.photo));
  part("banner", [view.turn, view.figures, selected(), !!match.seen], () => banner(match));
  part("picture", [backdrop, !!match.board], () => picture(state, match));
  const placed = match.board ? null : match.seen;
  const marks = [match.id, match.board, view.figures, view.turn, view.questions, placed, selected()];
  part("map", [backdrop, marks], () => map(state, match));
  const aboard = Object.values(view.figures).map((figure) => figure.place === "aboard");
  if (!dragging()) part("grab", [practice?.autoplay || practice, aboard, selected()], () => grab(state, match));
  const tokensSeen = state.table.sees_tokens && !["off", "fault", "lost"].includes(state.camera.activity);
  part("prompts", [view.questions, view.offers, view.turn, tokensSeen, match.differs], () => [
    match.differs && catchUp(),
    ...prompts(view, tokensSeen),
  ]);
  part("cards", [view.turn, match.deck, match.card_question, !!practice], () => cards(state, match));
  part("scores", [view.players, view.figures, view.turn.figure, selected()], () => scores(view));
  const dials = [view.scar, view.tracker, view.actions, view.facing, view.countdown, view.maw];
  part("gauges", [dials, state.vulkar, !!practice], () => gauges(state, view));
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 */
export function draw(state, match, part) {
  const { view } = match;
  if (match.bump) part("whole", match.bump, () => bump(match));
  else if (view.phase === "counting") part("whole", [match.id, view.tally, view.questions], () => countUp(match));
  else if (view.phase === "over") part("whole", [match.id, view.result], () => result(view));
  else table(state, match, part);
  return view.phase === "playing" && !match.bump;
}
