// What the count-up form asks of each player.
import { el } from "../lib/dom.js";

/** @type {import("../modern/types.js").Form} */
export const form = {
  game: "curse",
  tie: "the helipad",
  titles: {},
  unique: ["heart", "penny"],
  blank: () => ({
    treasures: { red: 0, blue: 0, gold: 0 },
    heart: false,
    penny: false,
    aboard: false,
    snapshots: 0,
    helipad_order: 0,
    steps_from_helipad: 0,
  }),
  fields: ({ stepper, toggle }) => [
    ...["red", "blue", "gold"].map((kind) => stepper(kind, kind, kind)),
    stepper("snapshot", "snapshots", "snapshots"),
    el(
      "div",
      { class: "row" },
      toggle("heart", "Heart", "heart"),
      toggle("penny", "Penny", "penny"),
      toggle("copter", "Aboard", "aboard"),
    ),
    el(
      "details",
      {},
      el("summary", {}, "For a tie"),
      stepper(null, "order back at the helipad (0: never)", "helipad_order"),
      stepper(null, "steps from the helipad", "steps_from_helipad"),
    ),
  ],
};
