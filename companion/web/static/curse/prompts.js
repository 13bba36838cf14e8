// The buttons for what may have happened, snapshots among them.

import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { row } from "../island/prompts.js";
import { PAINT } from "../lib/colours.js";
import { button, el, sheet } from "../lib/dom.js";

/** @import { Option, View } from "./types.js" */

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
