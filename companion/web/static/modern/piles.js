// A deck and its discards, in words.
import { el } from "../lib/dom.js";

/**
 * @param {string} title
 * @param {import("./types.js").Pile} pile
 * @param {boolean} counted whether the deck's size is known
 */
export function played(title, { deck, discards }, counted = true) {
  const names = discards.map((name) => name ?? "not named").join(" · ");
  return [
    el("h3", {}, counted ? `${title}: ${deck} in the deck` : title),
    el("p", { class: "dim" }, `Discards: ${names || "none"}`),
  ];
}
