// Whose turn it is and what to do now, or which figure is being put right.
import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { paint } from "../lib/colours.js";
import { button, el } from "../lib/dom.js";
import { correct, select, selected } from "./board.js";
import { face } from "./faces.js";

/** @import { Match } from "./types.js" */

/**
 * @param {Match} match
 * @param {string} colour
 */
function mending(match, colour) {
  const figure = match.view.figures[colour];
  return el(
    "div",
    { class: "turn mending", style: `--who: ${paint(colour)}` },
    el(
      "div",
      {},
      el("h1", {}, figure.who),
      el("p", {}, match.board ? "Tap the space it stands on, or:" : "How is it?"),
    ),
    el(
      "div",
      { class: "row" },
      figure.down && button([icon("standing", colour), "Never fell"], () => correct({ pose: "standing" })),
      figure.place === "island" && button([icon("fallen", colour), "Fallen"], () => correct({ pose: "fallen" })),
      figure.place === "island" && button("Off the island", () => correct({ pose: "absent" })),
      figure.place === "island" && button([icon("copter"), "Aboard"], () => aboard(colour)),
      button("Cancel", () => select(null)),
    ),
  );
}

/** @param {string} figure */
function aboard(figure) {
  select(null);
  act({ type: "climb_aboard", figure });
}

/** @param {Match} match */
export function banner(match) {
  const { turn, figures } = match.view;
  const chosen = selected();
  if (chosen) return mending(match, chosen);
  return el(
    "div",
    { class: "turn", style: `--who: ${paint(turn.figure)}` },
    icon("standing", turn.figure),
    el("div", {}, el("h1", {}, figures[turn.figure].who), el("p", {}, turn.instruction)),
    turn.card && el("span", { class: "card", role: "img", "aria-label": turn.card.name }, face("action", turn.card)),
  );
}
