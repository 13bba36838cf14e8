// What the count-up form asks of each player.
import { icon } from "../game/icons.js";
import { el } from "../lib/dom.js";

/** @type {import("../modern/types.js").Form} */
export const form = {
  game: "curse",
  tie: "the helipad",
  titles: {},
  blank: () => ({
    treasures: { red: 0, blue: 0, gold: 0 },
    heart: false,
    penny: false,
    aboard: false,
    snapshots: 0,
    helipad_order: 0,
    steps_from_helipad: 0,
  }),
  fields: (entry, { stepper, toggle }) => [
    ...Object.keys(entry.treasures).map((kind) => stepper(kind, kind, entry.treasures, kind)),
    stepper("snapshot", "snapshots", entry, "snapshots"),
    el(
      "div",
      { class: "row" },
      toggle("heart", "Heart", "heart"),
      toggle("penny", "Penny", "penny"),
      toggle("copter", "Aboard", "aboard", false),
    ),
    el(
      "details",
      {},
      el("summary", {}, "For a tie"),
      stepper(null, "order back at the helipad (0: never)", entry, "helipad_order"),
      stepper(null, "steps from the helipad", entry, "steps_from_helipad"),
    ),
  ],
};

/** @param {import("./types.js").View} view */
export function advice({ players, tally }) {
  const untold = players.flatMap(({ name, unknown, treasures }, index) => {
    const sum = (/** @type {Record<string, number>} */ counts) => Object.values(counts).reduce((a, b) => a + b);
    const count = unknown + sum(treasures) - sum(tally.players[index].treasures);
    return count
      ? [el("p", { class: "warning" }, icon("unknown"), ` ${name} has ${count} of unknown colour: add them below.`)]
      : [];
  });
  return [el("p", { class: "dim" }, "Turn your treasures over, and change whatever is different."), ...untold];
}
