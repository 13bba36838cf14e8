// Taking a snapshot by tap.

import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { PAINT } from "../lib/colours.js";
import { button, el, sheet } from "../lib/dom.js";

/** @import { View } from "./types.js" */

/** @param {View} view */
export function snapshots({ turn, snapshot_colours: known }) {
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
