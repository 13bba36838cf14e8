// The page of Fireball Island 1986.
import { icon } from "../game/icons.js";
import { banner } from "../island/banner.js";
import { selected } from "../island/board.js";
import { bump } from "../island/bump.js";
import { row } from "../island/prompts.js";
import { seating as islandSeating } from "../island/seating.js";
import { catchUp, island } from "../island/table.js";
import { button, el } from "../lib/dom.js";
import { showAim } from "./aim.js";
import { cards } from "./cards.js";
import { gauges, players } from "./side.js";

export { edit, face } from "./faces.js";
export { fix } from "./fix.js";

/** @import { Part } from "../game/types.js" */
/** @import { Match, State } from "./types.js" */

export const victory = "escapes with the jewel!";

/** @type {import("../game/types.js").GamePage["seating"]} */
export const seating = (about, practice) => islandSeating(about, practice, false, "Roll to see who goes first");

/**
 * @param {State} _state
 * @param {Match} match
 */
export function epilogue(_state, { view }) {
  const thieves = view.players.filter(({ steals }) => steals).sort((a, b) => b.steals - a.steals);
  const times = (/** @type {number} */ count) => ["once", "twice"][count - 1] ?? `${count} times`;
  const told = thieves.map(({ name, steals }) => `${name} ${times(steals)}`).join(", ");
  return el("p", {}, told ? `Who stole the jewel: ${told}.` : "Nobody stole the jewel.");
}

/**
 * @param {Match} match
 * @param {boolean} watched the camera sees each move, so a button for it would count it twice
 */
function prompts(match, watched) {
  const offers = match.view.offers.filter(({ topic }) => !(watched && topic === "move"));
  const asked = match.view.questions.map((prompt) => row(prompt, true));
  return [match.differs && catchUp(), ...asked, ...offers.map((prompt) => row(prompt, false))];
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 */
export function draw(state, match, part) {
  const { view } = match;
  if (match.bump) {
    part("whole", match.bump, () => bump(match));
    return false;
  }
  const watched = !!match.seen && !["off", "fault", "lost"].includes(state.camera.activity);
  const aim = () => view.turn.fireball && button([icon("idol"), "Aim Vul-Kar"], showAim, { class: "primary" });
  island(state, match, part);
  part("banner", [view.turn, view.figures, view.help, selected()], () => banner(match, aim()));
  part("prompts", [view.questions, view.offers, match.differs, watched], () => prompts(match, watched));
  part("cards", view.cards, () => cards(view));
  part("scores", [view.players, view.figures, view.turn.figure, selected()], () => players(view));
  part("gauges", [view.jewel, view.deck, view.aim], () => gauges(view));
  return true;
}
