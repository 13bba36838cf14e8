// The view for a TV: the same parts as a tablet's, with nothing to press.
import { el } from "../lib/dom.js";

/** @import { Nodes } from "./types.js" */

export const onTv = document.body.classList.contains("tv");

const CONTROLS = ["tools", "prompts", "cards", "grab", "queue", "chips"];

/** @param {string} id */
export function isControl(id) {
  return onTv && CONTROLS.includes(id);
}

/**
 * A gauge or a figure that is a button on a tablet stays as a picture. Every other control goes.
 * @param {HTMLElement} part
 */
export function disarm(part) {
  for (const shown of part.querySelectorAll("button.gauge, button.pawn, button.enlarge, button.score")) {
    shown.replaceWith(el("span", { class: `${shown.className} button`, id: shown.id }, ...shown.childNodes));
  }
  for (const control of part.querySelectorAll("button, a, input, select, details")) control.remove();
}

/**
 * What a TV shows while the tablet has a form.
 * @param {string} title
 * @returns {Nodes}
 */
export function interlude(title) {
  return el(
    "section",
    { class: "panel stack narrow" },
    el("img", { class: "hero", src: "/static/art/island.svg", alt: "" }),
    el("h1", { class: "verdict" }, title),
  );
}
