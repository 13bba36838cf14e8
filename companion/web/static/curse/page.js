// The Curse of Vul-Kar's page.
import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { select, selected } from "../island/board.js";
import { bump } from "../island/bump.js";
import { seating as islandSeating } from "../island/seating.js";
import { button } from "../lib/dom.js";
import { countUp } from "../modern/ending.js";
import { table } from "../modern/table.js";
import * as faces from "./faces.js";
import { gauges } from "./gauges.js";
import { scores } from "./scores.js";
import { snapshots } from "./snapshots.js";
import { advice, form } from "./tally.js";

export { edit, face } from "./faces.js";
export { fix } from "./fix.js";
export { form } from "./tally.js";

/** @import { GamePage, Part } from "../game/types.js" */
/** @import { Match, State } from "./types.js" */

/** @type {GamePage["seating"]} */
export const seating = (about, practice) => islandSeating(about, practice, true);

/** @param {string} figure */
function boards(figure) {
  return button([icon("copter"), "Aboard"], () => {
    select(null);
    act({ type: "climb_aboard", figure });
  });
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 */
export function draw(state, match, part) {
  const { view } = match;
  if (match.bump) part("whole", match.bump, () => bump(match));
  else if (view.phase === "counting")
    part("whole", [view.tally, view.questions], () => countUp(form, view, advice(view)));
  else {
    const mends = (/** @type {string} */ colour) => view.figures[colour].place === "island" && boards(colour);
    table(state, match, part, { faces, mends, pickups: () => snapshots(view) });
    part("scores", [view.players, view.figures, view.turn.figure, selected()], () => scores(view));
    const dials = [view.scar, view.tracker, view.actions, view.facing, view.countdown, view.lost];
    part("gauges", [dials, state.vulkar, !!state.practice], () => gauges(state, view));
    return true;
  }
  return false;
}
