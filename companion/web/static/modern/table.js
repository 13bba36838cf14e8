// The parts of the page that both modern games draw alike.
import { isFolded } from "../game/fold.js";
import { isWatching } from "../game/live.js";
import { onTv } from "../game/tv.js";
import { banner } from "../island/banner.js";
import { selected } from "../island/board.js";
import { row } from "../island/prompts.js";
import { island, asks as islandAsks, promptAsk } from "../island/table.js";
import { button, el, sheet } from "../lib/dom.js";
import { hand } from "./hand.js";
import { pointsButton } from "./points.js";

/** @import { Nodes, Part } from "../game/types.js" */
/** @import { Match, Option, State } from "./types.js" */

/**
 * @typedef {object} Own
 * @property {import("./hand.js").Faces} faces
 * @property {(colour: string) => Nodes} [mends] more ways to put a figure right
 * @property {() => Nodes} [rare] more things that seldom happen
 * @property {() => Node | null} [pickups] a row of more things to pick up
 */

// What no camera can tell, or what Vul-Kar's servo waits for: these stay in sight when the buttons fold away.
const ALWAYS = ["rotate", "gold", "steal"];

/**
 * @param {State} state
 * @param {Match} match
 */
function treasuresSeen(state, match) {
  return isWatching(state) && state.table.sees_tokens && match.map_fits && !!match.board;
}

/**
 * @param {State} state
 * @param {Match} match
 */
export function watched(state, match) {
  return treasuresSeen(state, match) && state.table.places.includes("discard");
}

/**
 * @param {State} _state
 * @param {Match} match
 */
export function asks(_state, match) {
  const kept = isFolded() && !onTv ? match.view.offers.filter(({ topic }) => ALWAYS.includes(topic)) : [];
  return [
    ...islandAsks(match),
    ...kept.map((prompt) => promptAsk(prompt.topic === "rotate" ? { ...prompt, text: "Turn Vul-Kar?" } : prompt, true)),
  ];
}

/**
 * @param {Match} match
 * @param {boolean} seen the camera sees treasures leave, so their buttons would only be clutter
 * @param {Own} own
 */
function prompts({ view }, seen, own) {
  const needed = (/** @type {Option} */ option) => !(seen && option.actions[0].type === "take_treasure");
  const offers = view.offers.map((prompt) => ({ ...prompt, options: prompt.options.filter(needed) }));
  const rows = offers.filter((prompt) => prompt.options.length).map((prompt) => row(prompt, false));
  const rare = () => {
    const points = view.players.map(({ name, figures }) => pointsButton(figures[0], name, name));
    const given = el("div", { class: "prompt" }, el("span", {}, "Other points for"), points);
    sheet(
      "Something else",
      view.rare.map((prompt) => row(prompt, false)),
      given,
      own.rare?.(),
    );
  };
  return [
    ...rows.slice(0, 1),
    own.pickups?.(),
    ...rows.slice(1),
    el("div", { class: "prompt" }, button("Something else…", rare)),
  ];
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
  const seen = treasuresSeen(state, match);
  const shown = () =>
    card && el("span", { class: "card", role: "img", "aria-label": card.name }, own.faces.face("action", card));
  island(state, match, part);
  part("banner", [view.turn, view.figures, view.help, selected()], () => banner(match, shown(), own.mends));
  part("prompts", [view.offers, view.rare, view.turn, seen], () => prompts(match, seen, own));
  part("cards", [view.turn, match.deck, match.card_question, !!state.practice], () => hand(state, match, own.faces));
}
