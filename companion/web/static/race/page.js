// Race to Adventure's page.
import { selected } from "../island/board.js";
import { bump } from "../island/bump.js";
import { countUp } from "../modern/ending.js";
import { table } from "../modern/table.js";
import * as faces from "./faces.js";
import { gauges, scores } from "./side.js";
import { form } from "./tally.js";

export { seating } from "../island/seating.js";
export { edit, face } from "./faces.js";
export { fix } from "./fix.js";
export { form } from "./tally.js";

/**
 * @param {import("./types.js").State} state
 * @param {import("./types.js").Match} match
 * @param {import("../game/types.js").Part} part
 */
export function draw(state, match, part) {
  const { view } = match;
  if (match.bump) part("whole", match.bump, () => bump(match));
  else if (view.phase === "counting") part("whole", [view.tally, view.questions], () => countUp(form, view, []));
  else {
    table(state, match, part, { faces });
    part("scores", [view.players, view.figures, view.turn.figure, selected()], () => scores(view));
    const dials = [view.gold, view.actions, view.deck_counted, view.facing];
    part("gauges", [dials, state.vulkar, !!state.practice], () => gauges(state, view));
    return true;
  }
  return false;
}
