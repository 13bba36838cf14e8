// The drawing that says where the camera goes.

import { el } from "../lib/dom.js";
import { draft } from "./draft.js";

const PLACES = {
  island: {
    drawing: "above.svg",
    alt: "A camera 70 to 90 cm above the table, and 20 to 40 cm back from the island's middle",
    words: "Get all of the island in view. A board over 55 cm across needs the camera higher.",
  },
  campfire: {
    drawing: "aim.svg",
    alt: "A camera 25 to 35 cm above the table, and 25 to 35 cm back from the campfire",
    words: "Look down at a slant. Leave room above the card for the fire.",
  },
};

export function placement() {
  const { drawing, alt, words } = PLACES[draft.table];
  return el("div", { class: "hint" }, el("img", { src: `/static/calibrate/${drawing}`, alt }), el("p", {}, words));
}
