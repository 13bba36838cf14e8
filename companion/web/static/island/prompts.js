// Questions from the rules, and the buttons for what may have happened.

import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { brief } from "../game/players.js";
import { paint } from "../lib/colours.js";
import { button, el } from "../lib/dom.js";
import { TRAILS } from "./board.js";

/** @import { Option, Prompt } from "./types.js" */

/**
 * @param {Option} option
 * @param {number} index
 * @param {boolean} roomy
 */
function choice(option, index, roomy) {
  // An arrow says the way round in less room.
  const words =
    !roomy && option.icon?.endsWith("clockwise") ? option.label.replace(/\s*\w*clockwise/i, "") : option.label;
  const style = option.trail.length > 0 && `border-bottom: 5px solid ${TRAILS[index % TRAILS.length]}`;
  return button(
    [option.icon && icon(option.icon, option.colour), words && el("span", {}, brief(words))],
    () => act(...option.actions),
    {
      style,
      "aria-label": option.icon && /^\d+$/.test(option.label) ? `${option.label} ${option.icon}` : option.label,
    },
  );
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
  return el(
    "div",
    look,
    el("span", {}, brief(prompt.text)),
    prompt.options.map((option, index) => choice(option, index, asked)),
  );
}
