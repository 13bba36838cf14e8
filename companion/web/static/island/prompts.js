// Questions from the rules, and the buttons for what may have happened.

import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { paint } from "../lib/colours.js";
import { button, el } from "../lib/dom.js";
import { TRAILS } from "./board.js";

/** @import { Option, Prompt } from "./types.js" */

/**
 * @param {Option} option
 * @param {number} index
 */
function choice(option, index) {
  const style = option.trail.length > 0 && `border-bottom: 5px solid ${TRAILS[index % TRAILS.length]}`;
  return button([option.icon && icon(option.icon, option.colour), option.label], () => act(...option.actions), {
    style,
    "aria-label": option.icon && /^\d+$/.test(option.label) ? `${option.label} ${option.icon}` : undefined,
  });
}

/**
 * @param {Prompt} prompt
 * @param {boolean} asked
 */
export function row(prompt, asked) {
  const look = {
    class: asked ? "prompt asked" : "prompt",
    "data-topic": prompt.topic,
    style: `--who: ${paint(prompt.figure ?? "")}`,
  };
  return el("div", look, el("span", {}, prompt.text), prompt.options.map(choice));
}
