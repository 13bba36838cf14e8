// What the cards show, and entering it by taps.
import { icon } from "../game/icons.js";
import { button, el, fill, sheet } from "../lib/dom.js";

/** @import { Card } from "./types.js" */

/** @type {Record<string, string>} each colour has its own mark as well */
const CUBES = { red: "cube", yellow: "spotted", rain: "blue" };

/** @param {string} piece */
export function pieceIcon(piece) {
  return piece === "log"
    ? icon("log", null, "log")
    : icon(CUBES[piece], piece === "rain" ? "blue" : piece, `${piece} cube`);
}

/**
 * @param {string} kind
 * @param {Card} card
 */
export function face(kind, card) {
  if (kind === "storm") return icon("storm");
  const pieces = el("span", { class: "pieces" }, card.pieces.map(pieceIcon));
  return el("span", { class: "row" }, pieces, card.switch_hands && icon("hand", null, "switch hands"));
}

/**
 * @param {string | null} _kind either kind is entered on the same sheet
 * @param {Card | null} old
 * @param {(kind: string, card: object) => unknown} done
 */
export function edit(_kind, old, done) {
  /** @type {Card} */
  const card = { pieces: [...(old?.pieces ?? [])], switch_hands: !!old?.switch_hands };
  const form = el("div", { class: "stack" });
  const change = (/** @type {Partial<Card>} */ changes) => {
    Object.assign(card, changes);
    const full = card.pieces.length >= 3;
    const pieces = ["log", "red", "yellow"].map((piece) =>
      button([pieceIcon(piece), piece], () => change({ pieces: [...card.pieces, piece] }), {
        disabled: full,
        "aria-label": piece,
      }),
    );
    const hands = button([icon("hand"), "Switch hands"], () => change({ switch_hands: !card.switch_hands }), {
      "aria-pressed": card.switch_hands,
    });
    fill(
      form,
      el("div", { class: "row" }, pieces, hands),
      el(
        "div",
        { class: "row" },
        el("span", { class: "card" }, face("fire", card)),
        button("Start again", () => change({ pieces: [] })),
        button("Done", () => done("fire", card), { class: "primary", disabled: !card.pieces.length }),
        button([icon("storm"), "It is a Storm card"], () => done("storm", {})),
      ),
    );
  };
  change({});
  sheet("What does the card show?", el("p", {}, "Tap its pieces, from the bottom up."), form);
}
