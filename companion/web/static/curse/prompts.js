// Questions from the rules, and the buttons for what may have happened.

import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { PAINT, paint } from "../lib/colours.js";
import { button, el, sheet } from "../lib/dom.js";
import { TRAILS } from "./board.js";

/** @import { Option, Prompt, View } from "./types.js" */

/**
 * @param {Option} option
 * @param {number} index
 */
function choice(option, index) {
  const style = option.trail.length > 0 && `border-bottom: 5px solid ${TRAILS[index % TRAILS.length]}`;
  return button([option.icon && icon(option.icon, option.colour), option.label], () => act(...option.actions), {
    style,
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

/** @param {View} view */
function snapshots({ turn, snapshot_colours: known }) {
  const barred = turn.snapshots_barred;
  if (!barred) return null;
  const take = (/** @type {string} */ colour) =>
    button([icon("snapshot", colour), colour], () => act({ type: "take_snapshot", figure: turn.figure, colour }));
  const others = Object.keys(PAINT).filter((colour) => !known.includes(colour));
  const another = () => sheet("Which colour is the snapshot?", el("div", { class: "row" }, others.map(take)));
  return el(
    "div",
    { class: "prompt", "data-topic": "snapshot" },
    el("span", {}, "Snapshot"),
    known.filter((colour) => !barred.includes(colour)).map(take),
    button([icon("snapshot"), known.length ? "Other" : "Pick its colour"], another),
  );
}

/**
 * @param {View} view
 * @param {boolean} tokensSeen the camera sees treasures leave, so their buttons would only be clutter
 */
export function prompts(view, tokensSeen) {
  const needed = (/** @type {Option} */ option) =>
    !(tokensSeen && view.turn.snapshots_barred === null && option.actions[0].type === "take_treasure");
  const offers = view.offers.map((prompt) => ({ ...prompt, options: prompt.options.filter(needed) }));
  const rows = offers.filter((prompt) => prompt.options.length).map((prompt) => row(prompt, false));
  return [...view.questions.map((prompt) => row(prompt, true)), ...rows.slice(0, 1), snapshots(view), ...rows.slice(1)];
}
