// The figure beside a player's name, which is tapped to put it right.
import { icon } from "../game/icons.js";
import { select, selected } from "../island/board.js";
import { button } from "../lib/dom.js";

/**
 * @param {Record<string, import("./types.js").Figure>} figures
 * @param {string} colour
 */
export function pawn(figures, colour) {
  const { place, down, who } = figures[colour];
  const picture = icon(place === "aboard" ? "copter" : down ? "fallen" : "standing", colour);
  return button(picture, () => select(colour), {
    class: "pawn",
    "aria-label": `Put ${who} right`,
    "aria-pressed": selected() === colour,
  });
}
