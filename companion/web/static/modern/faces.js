// What an action card shows, and entering it by taps.
import { icon } from "../game/icons.js";
import { button, el, fill, sheet } from "../lib/dom.js";

/**
 * A symbol that a card can show.
 * @typedef {object} Sign
 * @property {string} picture
 * @property {string} word
 * @property {(card: any) => number} count
 * @property {(card: any) => object} tapped the fields that a tap on it changes
 */

/**
 * Each tap adds a symbol; one too many clears them.
 * @param {string} field
 * @param {string} picture
 * @param {string} word
 * @returns {Sign}
 */
export function counted(field, picture, word) {
  return { picture, word, count: (card) => card[field], tapped: (card) => ({ [field]: (card[field] + 1) % 4 }) };
}

export const EMBER = counted("embers", "ember", "Ember");

/** @type {Sign} */
export const CATACLYSM = {
  picture: "fireball",
  word: "Cataclysm",
  count: (card) => +card.cataclysm,
  tapped: (card) => ({ cataclysm: !card.cataclysm }),
};

/** @type {Sign} an expansion's, whose rules Emberwatch does not know */
export const OTHER = {
  picture: "star",
  word: "Another action",
  count: (card) => +!!card.other,
  tapped: (card) => ({ other: !card.other }),
};

/**
 * @param {Sign[]} signs
 * @param {{move: number, title?: string | null}} card
 */
export function actionFace(signs, card) {
  const shown = signs.flatMap((sign) => Array.from({ length: sign.count(card) }, () => icon(sign.picture)));
  const move = (card.move > 0 || !shown.length) && el("b", {}, card.move);
  return [move, el("span", { class: "signs" }, shown), card.title && el("small", {}, card.title)];
}

/**
 * @param {Sign[]} signs
 * @param {object} blank a card with no symbol
 * @param {object | null} old
 * @param {(kind: string, card: object) => unknown} done
 * @param {HTMLElement} [otherwise] for entering another kind of card
 */
export function editAction(signs, blank, old, done, otherwise) {
  const [card, symbols] = [{ ...blank, ...old }, el("div", { class: "row" })];
  const draw = () => {
    const buttons = signs.map(({ picture, word, count, tapped }) => {
      const tap = () => {
        Object.assign(card, tapped(card));
        draw();
      };
      return button([icon(picture), word, count(card) > 1 && ` ×${count(card)}`], tap, {
        "aria-pressed": count(card) > 0,
      });
    });
    fill(symbols, buttons);
  };
  draw();
  const moves = Array.from({ length: 13 }, (_, move) =>
    button(move || "No move", () => done("action", { ...card, move }), {
      class: "primary",
      "aria-label": move ? `Move ${move}` : "No move",
    }),
  );
  sheet(
    old ? "Change the card" : "A new card",
    el("p", {}, "1. What does it show? Tap again for two of a kind."),
    symbols,
    el("p", {}, "2. How far does it move?"),
    el("div", { class: "row" }, moves),
    otherwise,
  );
}
