// The parts of the page that both modern games draw alike.
import { banner } from "../island/banner.js";
import { selected } from "../island/board.js";
import { row } from "../island/prompts.js";
import { catchUp, island, tokensSeen } from "../island/table.js";
import { el } from "../lib/dom.js";
import { hand } from "./hand.js";

/** @import { Nodes, Part } from "../game/types.js" */
/** @import { Match, Option, State } from "./types.js" */

/**
 * @typedef {object} Own
 * @property {import("./hand.js").Faces} faces
 * @property {(colour: string) => Nodes} [mends] more ways to put a figure right
 * @property {() => Node | null} [pickups] a row of more things to pick up
 */

/**
 * @param {Match} match
 * @param {boolean} seen the camera sees treasures leave, so their buttons would only be clutter
 * @param {Own} own
 */
function prompts({ view, board, differs }, seen, own) {
  const needed = (/** @type {Option} */ option) => !(seen && board && option.actions[0].type === "take_treasure");
  const offers = view.offers.map((prompt) => ({ ...prompt, options: prompt.options.filter(needed) }));
  const rows = offers.filter((prompt) => prompt.options.length).map((prompt) => row(prompt, prompt.topic === "gold"));
  const asked = view.questions.map((prompt) => row(prompt, true));
  return [differs && catchUp(), ...asked, ...rows.slice(0, 1), own.pickups?.(), ...rows.slice(1)];
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 * @param {Own} own
 */
export function table(state, match, part, own) {
  const { view } = match;
  const { card } = view.turn;
  const seen = tokensSeen(state) && match.map_fits;
  const shown = () =>
    card && el("span", { class: "card", role: "img", "aria-label": card.name }, own.faces.face("action", card));
  island(state, match, part);
  part("banner", [view.turn, view.figures, view.help, selected()], () => banner(match, shown(), own.mends));
  part("prompts", [view.questions, view.offers, view.turn, seen, match.differs], () => prompts(match, seen, own));
  part("cards", [view.turn, match.deck, match.card_question, !!state.practice], () => hand(state, match, own.faces));
}
