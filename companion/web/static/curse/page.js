// The Curse of Vul-Kar's page.
import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { banner } from "../island/banner.js";
import { select, selected } from "../island/board.js";
import { bump } from "../island/bump.js";
import { seating as islandSeating } from "../island/seating.js";
import { catchUp, island, tokensSeen } from "../island/table.js";
import { button, el } from "../lib/dom.js";
import { cards } from "./cards.js";
import { countUp, result } from "./ending.js";
import { face } from "./faces.js";
import { gauges } from "./gauges.js";
import { prompts } from "./prompts.js";
import { scores } from "./scores.js";

export { edit, face } from "./faces.js";
export { fix } from "./fix.js";

/** @import { Part } from "../game/types.js" */
/** @import { Match, State } from "./types.js" */

export const title = "The Curse of Vul-Kar";

/** @type {import("../game/types.js").GamePage["seating"]} */
export const seating = (about, practice) => islandSeating(about, practice, true);

/** @param {Match} match */
function turnBanner(match) {
  const { turn, figures } = match.view;
  const aboard = (/** @type {string} */ figure) =>
    figures[figure].place === "island" &&
    button([icon("copter"), "Aboard"], () => {
      select(null);
      act({ type: "climb_aboard", figure });
    });
  const card =
    turn.card && el("span", { class: "card", role: "img", "aria-label": turn.card.name }, face("action", turn.card));
  return banner(match, card, aboard);
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 */
function table(state, match, part) {
  const { view } = match;
  const practice = state.practice;
  island(state, match, part);
  part("banner", [view.turn, view.figures, view.help, selected()], () => turnBanner(match));
  part("prompts", [view.questions, view.offers, view.turn, tokensSeen(state), match.differs], () => [
    match.differs && catchUp(),
    ...prompts(view, tokensSeen(state)),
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
