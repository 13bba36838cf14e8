// Race to Adventure's page.
import { selected } from "../island/board.js";
import { bumpOrCountUp } from "../modern/ending.js";
import { table } from "../modern/table.js";
import * as faces from "./faces.js";
import { gauges, scores } from "./side.js";
import { form } from "./tally.js";

export { pickSpace } from "../island/pick-space.js";
export { seating } from "../island/seating.js";
export { asks, watched } from "../modern/table.js";
export { edit, face } from "./faces.js";
export { fix } from "./fix.js";
export { form } from "./tally.js";

/** @import { GamePage, Part } from "../game/types.js" */
/** @import { Match, State } from "./types.js" */

/** @type {GamePage["whole"]} */
export const whole = (_state, match, part) => bumpOrCountUp(form, match, part);

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 */
export function draw(state, match, part) {
  const { view } = match;
  table(state, match, part, { faces });
  part("scores", [view.players, view.figures, view.turn.figure, match.guesses, selected()], () => scores(view));
  const dials = [view.gold, view.actions, view.deck_counted, view.facing];
  part("gauges", [dials, state.vulkar, !!state.practice], () => gauges(state, view));
}
