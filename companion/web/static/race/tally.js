// What the count-up form asks of each player.
import { el } from "../lib/dom.js";

/** @type {import("../modern/types.js").Form} */
export const form = {
  game: "race",
  tie: "the Heart, then the number of treasures,",
  titles: { special: "gold" },
  blank: () => ({ normal: 0, special: 0, heart: false, helipad: false }),
  fields: (entry, { stepper, toggle }) => [
    stepper("normal", "treasures", entry, "normal"),
    stepper("gold", "gold", entry, "special"),
    el("div", { class: "row" }, toggle("heart", "Heart", "heart"), toggle("helipad", "First home", "helipad")),
  ],
};
