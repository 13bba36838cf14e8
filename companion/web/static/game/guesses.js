// What the camera has counted without being sure. Each can be confirmed or changed whenever someone likes.
import { button, closeSheet, el, sheet } from "../lib/dom.js";
import { icon } from "./icons.js";
import { current, send } from "./live.js";

/** @import { Guess } from "./types.js" */

/**
 * @param {Guess[]} guesses
 * @param {() => void} then
 */
export function guessRows(guesses, then = () => {}) {
  return guesses.map(({ number, text, figure, options }) => {
    const settle = (/** @type {number} */ option) => () => send("/api/guess", { number, option }).then(then);
    const buttons = options.map(({ label }, index) => button(label, settle(index), { class: !index && "primary" }));
    const words = el("p", {}, figure && icon("standing", figure), " ", text);
    return el("div", { class: "guess stack" }, words, el("div", { class: "row" }, buttons));
  });
}

export function showGuesses() {
  const guesses = current().match?.guesses ?? [];
  if (!guesses.length) return closeSheet();
  const lead = "These are counted already. The camera settles most of them itself when it sees more.";
  sheet("Guesses", el("p", { class: "dim" }, lead), guessRows(guesses, showGuesses));
}

/**
 * Whether a score rests on a guess.
 * @param {string[]} figures a player's
 */
export function isGuessed(figures) {
  return !!current().match?.guesses.some(({ scores, figure }) => scores && figures.includes(figure ?? ""));
}
