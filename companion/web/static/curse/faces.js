// What the cards show, and entering it by taps.
import { icon } from "../game/icons.js";
import { button, el, sheet } from "../lib/dom.js";
import { actionFace, CATACLYSM, counted, EMBER, editAction, OTHER } from "../modern/faces.js";

/** @import { Card } from "./types.js" */
/** @typedef {(kind: string, card: object) => unknown} Done */

const SIGNS = [counted("rotates", "clockwise", "Rotate"), EMBER, CATACLYSM, OTHER];
const BLANK = { rotates: 0, embers: 0, cataclysm: false };

/**
 * @param {string} kind
 * @param {Card} card
 */
export function face(kind, card) {
  if (kind === "souvenir") return [icon("souvenir"), el("small", {}, card.title)];
  return actionFace(SIGNS, card);
}

/**
 * @param {string | null} kind
 * @param {Card | null} card
 * @param {Done} done
 */
export function edit(kind, card, done) {
  if (kind === "action") return editAction(SIGNS, BLANK, card, done);
  const name = el("input", { "aria-label": "Its name", value: card?.title, maxlength: 40 });
  const save = button("Done", () => done("souvenir", { title: name.value }), { class: "primary" });
  const souvenir = el("div", { class: "row" }, !kind && "Or a souvenir:", name, save);
  if (kind) return sheet("The souvenir's name", souvenir);
  return editAction(SIGNS, BLANK, null, done, souvenir);
}
