// Whose turn it is and what to do now, or which figure is being put right.
import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { brief, instruction } from "../game/players.js";
import { paint } from "../lib/colours.js";
import { button, el, sheet } from "../lib/dom.js";
import { correct, select, selected } from "./board.js";

/** @import { Nodes } from "../game/types.js" */
/** @import { Match, View } from "./types.js" */

/**
 * @param {Match} match
 * @param {string} colour
 * @param {Nodes} more
 */
function mending(match, colour, more) {
  const figure = match.view.figures[colour];
  // One who is still down is misread as well, so the camera is told. Otherwise only the old fall is taken back.
  const neverFell = () => {
    if (figure.down) return correct({ pose: "standing" });
    select(null);
    return act({ type: "excuse", figure: colour });
  };
  return el(
    "div",
    { class: "turn mending", style: `--who: ${paint(colour)}` },
    el(
      "div",
      {},
      el("h1", {}, brief(figure.who)),
      el("p", {}, match.board ? "Tap the space it stands on, or:" : "How is it?"),
    ),
    el(
      "div",
      { class: "row" },
      (figure.down || match.fallen.includes(colour)) && button([icon("standing", colour), "Never fell"], neverFell),
      figure.place === "island" && button([icon("fallen", colour), "Fallen"], () => correct({ pose: "fallen" })),
      figure.place === "island" && button("Off the island", () => correct({ pose: "absent" })),
      more,
      button("Cancel", () => select(null)),
    ),
  );
}

/** @param {View} view */
function rulesHelper({ help }) {
  const answers = help.flatMap(({ question, answer }) => [el("h3", {}, question), el("p", {}, answer)]);
  return button("?", () => sheet("The rules, right now", answers), {
    class: "help",
    "aria-label": "The rules, right now",
  });
}

/**
 * @param {Match} match
 * @param {Nodes} beside the turn's card or die
 * @param {(colour: string) => Nodes} mends the game's own ways to put a figure right
 */
export function banner(match, beside, mends = () => null) {
  const { turn, figures } = match.view;
  const chosen = selected();
  if (chosen) return mending(match, chosen, mends(chosen));
  return el(
    "div",
    { class: "turn", style: `--who: ${paint(turn.figure)}` },
    icon("standing", turn.figure),
    el("div", {}, el("h1", {}, brief(figures[turn.figure].who)), instruction(turn.instruction)),
    beside,
    rulesHelper(match.view),
  );
}
