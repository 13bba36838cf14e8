// The optional steps, and giving up unsaved changes.

import { button, closeSheet, el, fill, sheet } from "../lib/dom.js";
import { draft, send, waitFor } from "./draft.js";
import { Stage } from "./stage.js";

/** @param {(step: string) => void} go */
export function forgetButton(go) {
  const discard = async () => {
    closeSheet();
    if (await waitFor("Going back…", send("discard"))) go(draft.saved ? "try" : "camera");
  };
  const cost = draft.saved ? "Everything goes back to how it was last saved." : "Nothing is saved yet: all will go.";
  return button("Forget my changes", () =>
    sheet(
      "Forget your changes?",
      el("p", {}, cost),
      button("Keep them", closeSheet, { class: "primary" }),
      button("Forget them", discard),
    ),
  );
}

/** @param {import("./types.js").Screen} screen */
export function extrasStep({ pictures, panel, go }) {
  new Stage(pictures).showPhoto(draft.photo, draft.outline);
  const shown = (/** @type {string} */ subject) =>
    draft.shots.some((shot) => shot.shows === subject && shot.taps.length);
  const offer = (/** @type {string} */ step, /** @type {string[]} */ [name, why], /** @type {unknown} */ done) =>
    button([el("b", {}, name), el("small", {}, why)], () => go(step), { class: done ? "offer done" : "offer" });
  fill(
    panel,
    el("h2", {}, "Extras"),
    el("p", { class: "dim" }, "You can play without any of these."),
    offer("fallen", ["Fallen figures", "Helps it tell a fall."], shown("fallen")),
    draft.game !== "classic" &&
      offer(
        "treasures",
        [draft.game === "race" ? "Treasures" : "Treasure colours", "Sees what is picked up."],
        shown("treasures"),
      ),
    offer("piles", ["Card piles", "Reads each card as it is played."], draft.places),
    offer("lens", ["Lens", "For a camera that bends straight lines."], draft.lens),
    draft.unsaved && forgetButton(go),
  );
}
