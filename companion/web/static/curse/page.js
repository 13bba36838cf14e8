// The Curse of Vul-Kar's page.
import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { select, selected } from "../island/board.js";
import { seating as islandSeating } from "../island/seating.js";
import { button, el } from "../lib/dom.js";
import { bumpOrCountUp } from "../modern/ending.js";
import { table } from "../modern/table.js";
import * as faces from "./faces.js";
import { gauges, showCards } from "./gauges.js";
import { scores } from "./scores.js";
import { snapshots } from "./snapshots.js";
import { souvenir } from "./souvenirs.js";
import { form } from "./tally.js";

export { pickSpace } from "../island/pick-space.js";
export { asks, watched } from "../modern/table.js";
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

/** @param {import("./types.js").View} view */
function rareThings({ players }) {
  const plays = players.map(({ name, figures: [figure] }) =>
    button([icon("souvenir", figure), name], () => souvenir(figure), { "aria-label": `Play a souvenir: ${name}` }),
  );
  return [
    el("div", { class: "prompt" }, el("span", {}, "A souvenir is played by"), plays),
    button("The decks and discards", showCards),
  ];
}

/** @type {GamePage["whole"]} */
export const whole = (_state, match, part) => bumpOrCountUp(form, match, part);

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 */
export function draw(state, match, part) {
  const { view } = match;
  const mends = (/** @type {string} */ colour) => view.figures[colour].place === "island" && boards(colour);
  table(state, match, part, { faces, mends, pickups: () => snapshots(view), rare: () => rareThings(view) });
  part("scores", [view.players, view.figures, view.turn.figure, match.guesses, selected()], () => scores(view));
  const dials = [view.scar, view.tracker, view.actions, view.facing, view.countdown, view.lost];
  part("gauges", [dials, state.vulkar, !!state.practice], () => gauges(state, view));
}
