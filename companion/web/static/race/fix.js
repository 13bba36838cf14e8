// Free corrections: tap the thing, then where it goes.
import { icon } from "../game/icons.js";
import { line, people, tableButtons, turnsAndFigure, whereTo } from "../island/fix.js";
import { button, el, sheet } from "../lib/dom.js";
import { pointsButton } from "../modern/points.js";
import { now } from "./types.js";

/** @import { Holder } from "../island/fix.js" */

export function fix() {
  const match = now();
  if (!match) return;
  const { view } = match;
  /** @type {Holder[]} */
  const takers = [...people(view), ["box", "The box"], ["island", "The island"]];
  const tokens = (/** @type {Holder} */ [giver, name], /** @type {string[]} */ held) =>
    [...new Set(held.flatMap((item) => (item === "unknown" ? ["normal", "gold"] : item)))]
      .sort()
      .map((item) =>
        button(icon(item), whereTo({ type: "give", item, giver }, takers), { "aria-label": `${item} from ${name}` }),
      );
  sheet(
    "Fix",
    tableButtons(match),
    el("p", { class: "dim" }, "Tap a thing, then where it goes."),
    people(view).map((holder) =>
      line(
        [icon("standing", holder[0]), holder[1]],
        tokens(holder, view.figures[holder[0]].loot),
        pointsButton(...holder),
        turnsAndFigure(holder),
      ),
    ),
    line("The island", tokens(["island", "the island"], view.island)),
    line("The box", tokens(["box", "the box"], view.lost)),
  );
}
