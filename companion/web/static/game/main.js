// The game page: draws each part again when what it shows has changed.
import { byId, fill } from "../lib/dom.js";
import { banner, notices, status, story, tools } from "./bar.js";
import { map, picture, selected } from "./board.js";
import { bump } from "./bump.js";
import { cards } from "./cards.js";
import { gauges } from "./gauges.js";
import { follow } from "./live.js";
import { grab } from "./practice.js";
import { prompts, question } from "./prompts.js";
import { scores } from "./scores.js";
import { checklist, countUp, home, result } from "./screens.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Match, State } from "./types.js" */

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * A part that has not changed keeps its nodes, so that no button is replaced under a finger.
 * @param {string} id
 * @param {unknown} inputs
 * @param {() => Child | Child[]} make
 */
function part(id, inputs, make) {
  const key = JSON.stringify(inputs);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  fill(byId(id), make());
}

/**
 * @param {State} state
 * @param {Match} match
 */
function table(state, match) {
  const { view } = match;
  const practice = state.practice;
  const backdrop = [!!practice, match.map_fits && state.table.photo];
  byId("table").classList.toggle("mapped", !!(match.board || practice || state.table.photo));
  part("banner", [view.turn, view.figures, selected(), !!match.seen], () => banner(match));
  part("picture", [backdrop, !!match.board], () => picture(state, match));
  const placed = match.board ? null : match.seen;
  const marks = [match.id, match.board, view.figures, view.turn, view.questions, placed, selected()];
  part("map", [backdrop, marks], () => map(state, match));
  part("grab", [practice?.autoplay || practice, view.figures, selected()], () => grab(state, match));
  part("question", [match.question, match.differs], () => question(match));
  const tokensSeen = state.table.sees_tokens && !["off", "fault", "lost"].includes(state.camera.activity);
  part("prompts", [view.questions, view.offers, view.turn, tokensSeen], () => prompts(view, tokensSeen));
  part("cards", [view.turn, view.countdown, state.deck], () => cards(state, view));
  part("scores", [view.players, view.figures, view.turn.figure, selected()], () => scores(view));
  const dials = [view.scar, view.tracker, view.actions, view.facing, view.countdown, view.maw];
  part("gauges", [dials, state.vulkar, !!practice], () => gauges(state, view));
  part("story", match.story, () => story(match));
}

follow((state) => {
  const { match } = state;
  const phase = match?.bump ? "bump" : match?.view.phase;
  part("status", [state.camera, state.practice?.autoplay, phase], () => status(state));
  part("tools", [match?.undo, match?.redo, phase], () => tools(match));
  const faults = [state.camera, state.vulkar, state.notices, match?.map_fits];
  part("notices", faults, () => notices(state));
  byId("table").hidden = phase !== "playing";
  if (!match) part("whole", [state.camera.activity === "off", state.table], () => home(state));
  else if (match.bump) part("whole", match.bump, () => bump(match));
  else if (phase === "setup") part("whole", [phase, match.id], () => checklist(state, match));
  else if (phase === "counting")
    part("whole", [match.id, match.view.tally, match.view.questions], () => countUp(match));
  else if (phase === "over") part("whole", [match.id, match.view.result], () => result(match.view));
  else {
    part("whole", null, () => null);
    table(state, match);
  }
});
