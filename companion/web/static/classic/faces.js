// What the fourteen cards show, and picking one of them.
import { icon } from "../game/icons.js";
import { button, el, sheet } from "../lib/dom.js";

/** @type {Record<string, [name: string, picture: string | null, sign?: string]>} */
const FACES = {
  fireball: ["Fireball", "fireball"],
  talisman: ["Talisman", "idol"],
  cancel: ["Cancel", null, "✕"],
  fake_jewel: ["Fake Jewel", "unknown"],
  reroll: ["Reroll", "clockwise"],
  double: ["Double", null, "×2"],
  another_turn: ["Another Turn", "standing"],
  take_card: ["Take a Card", "hand"],
  ahead_4: ["Ahead 4", null, "+4"],
  ahead_5: ["Ahead 5", null, "+5"],
  ahead_6: ["Ahead 6", null, "+6"],
  back_1: ["Back 1", null, "−1"],
  back_2: ["Back 2", null, "−2"],
  back_3: ["Back 3", null, "−3"],
};

/**
 * @param {string} _pile this game has only one
 * @param {{kind: string}} card
 */
export function face(_pile, { kind }) {
  const [name, picture, sign] = FACES[kind];
  return [el("b", {}, picture ? icon(picture) : sign), el("small", {}, name)];
}

/**
 * @param {string} kind
 * @param {() => unknown} tap
 * @param {boolean} idle nobody could play it now
 */
export function cardButton(kind, tap, idle = false) {
  return button(face("action", { kind }), tap, {
    class: `card named${idle ? " idle" : ""}`,
    "aria-label": FACES[kind][0],
  });
}

/** @type {import("../game/types.js").GamePage["edit"]} */
export function edit(_pile, _card, done) {
  const cards = Object.keys(FACES).map((kind) => cardButton(kind, () => done("action", { kind })));
  sheet("Which card is it?", el("div", { class: "row" }, cards));
}
