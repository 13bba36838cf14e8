// What the count-up form asks of each player.
import { el } from "../lib/dom.js";

/** @type {import("../modern/types.js").Form} */
export const form = {
  game: "race",
  tie: "the Heart, then the number of treasures,",
  titles: { special: "gold" },
  unique: ["heart", "helipad"],
  blank: () => ({ normal: 0, special: 0, heart: false, helipad: false }),
  fields: ({ stepper, toggle }) => [
    stepper("normal", "treasures", "normal"),
    stepper("gold", "gold", "special"),
    el("div", { class: "row" }, toggle("heart", "Heart", "heart"), toggle("helipad", "First home", "helipad")),
  ],
};
