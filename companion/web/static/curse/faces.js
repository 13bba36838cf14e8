// What the cards show, and entering it by taps.
import { icon } from "../game/icons.js";
import { button, el, fill, sheet } from "../lib/dom.js";

/** @import { Card } from "./types.js" */
/** @typedef {(kind: string, card: object) => unknown} Done */

/**
 * @param {string} kind
 * @param {Card} card
 */
export function face(kind, card) {
  if (kind === "souvenir") return [icon("souvenir"), el("small", {}, card.title)];
  const times = (/** @type {number} */ count, /** @type {string} */ name) =>
    Array.from({ length: count }, () => icon(name));
  const signs = [
    ...times(card.rotates, "clockwise"),
    ...times(card.embers, "ember"),
    ...times(+card.cataclysm, "fireball"),
  ];
  return [el("b", {}, card.move), el("span", { class: "signs" }, signs), card.title && el("small", {}, card.title)];
}

/**
 * @param {Card | null} old
 * @param {Done} done
 */
function editAction(old, done) {
  /** @type {Card} */
  const card = { move: 0, rotates: 0, embers: 0, cataclysm: false, ...old };
  const signs = el("div", { class: "row" });
  const draw = () => {
    /**
     * Each tap adds a symbol; one too many clears them.
     * @param {"rotates" | "embers"} field
     * @param {string} picture
     * @param {string} word
     */
    const counter = (field, picture, word) => {
      const more = () => {
        card[field] = (card[field] + 1) % 4;
        draw();
      };
      return button([icon(picture), word, card[field] > 1 && ` ×${card[field]}`], more, {
        "aria-pressed": card[field] > 0,
      });
    };
    const toggle = () => {
      card.cataclysm = !card.cataclysm;
      draw();
    };
    const cataclysm = button([icon("fireball"), "Cataclysm"], toggle, { "aria-pressed": card.cataclysm });
    fill(signs, counter("rotates", "clockwise", "Rotate"), counter("embers", "ember", "Ember"), cataclysm);
  };
  draw();
  const moves = Array.from({ length: 13 }, (_, move) =>
    button(move, () => done("action", { ...card, move }), {
      class: "primary",
      "aria-label": `Move ${move}`,
    }),
  );
  sheet(
    old ? "Change the card" : "A new card",
    el("p", {}, "1. What does it show? Tap again for two of a kind."),
    signs,
    el("p", {}, "2. How far does it move?"),
    el("div", { class: "row" }, moves),
  );
}

/**
 * @param {string | null} kind
 * @param {Card | null} card
 * @param {Done} done
 */
export function edit(kind, card, done) {
  if (kind === "action") return editAction(card, done);
  const name = el("input", { "aria-label": "Its name", value: card?.title, maxlength: 40 });
  const save = button("Done", () => done("souvenir", { title: name.value }), { class: "primary" });
  const action = !kind && button("An action card", () => editAction(null, done), { class: "primary" });
  sheet(
    kind ? "The souvenir's name" : "A new card",
    action,
    el("div", { class: "row" }, !kind && "Or a souvenir:", name, save),
  );
}
