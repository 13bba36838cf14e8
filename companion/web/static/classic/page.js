// The page of Fireball Island 1986.
import { icon } from "../game/icons.js";
import { isWatching } from "../game/live.js";
import { banner } from "../island/banner.js";
import { selected } from "../island/board.js";
import { bump } from "../island/bump.js";
import { row } from "../island/prompts.js";
import { seating as islandSeating } from "../island/seating.js";
import { island, asks as islandAsks } from "../island/table.js";
import { button, el } from "../lib/dom.js";
import { showAim } from "./aim.js";
import { cards } from "./cards.js";
import { gauges, players } from "./side.js";

export { pickSpace } from "../island/pick-space.js";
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
 * @param {State} _state
 * @param {Match} match
 */
export function watched(_state, { board, map_fits, seen }) {
  return !!(board && map_fits && seen);
}

/**
 * @param {State} _state
 * @param {Match} match
 */
export function asks(_state, match) {
  return islandAsks(match);
}

/**
 * @param {State} _state
 * @param {Match} match
 * @param {Part} part
 */
export function whole(_state, match, part) {
  if (match.bump) part("whole", match.bump, () => bump(match));
  return !!match.bump;
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 */
export function draw(state, match, part) {
  const { view } = match;
  // The camera sees each move, so a button for it would count it twice.
  const offers = view.offers.filter(({ topic }) => !(match.seen && isWatching(state) && topic === "move"));
  const aim = () => view.turn.fireball && button([icon("idol"), "Aim Vul-Kar"], showAim, { class: "primary" });
  island(state, match, part);
  part("banner", [view.turn, view.figures, view.help, selected()], () => banner(match, aim()));
  part("prompts", offers, () => offers.map((prompt) => row(prompt, false)));
  part("cards", view.cards, () => cards(view));
  part("scores", [view.players, view.figures, view.turn.figure, selected()], () => players(view));
  part("gauges", [view.jewel, view.deck, view.aim], () => gauges(view));
}
