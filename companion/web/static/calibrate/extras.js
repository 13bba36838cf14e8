// The optional steps, and giving up unsaved changes.

import { button, closeSheet, el, fill, sheet } from "../lib/dom.js";
import { draft, send, waitFor } from "./draft.js";
import { Stage } from "./stage.js";

/** @param {import("./types.js").Screen} screen */
export function extrasStep({ pictures, panel, go }) {
  new Stage(pictures).showPhoto(draft.photo, draft.outline);
  const shown = (/** @type {string} */ subject) =>
    draft.shots.some((shot) => shot.shows === subject && shot.taps.length);
  const offer = (/** @type {string} */ step, /** @type {string[]} */ [name, why], /** @type {unknown} */ done) =>
    button([el("b", {}, name), el("small", {}, why)], () => go(step), { class: done ? "offer done" : "offer" });
  const discard = async () => {
    closeSheet();
    if (await waitFor("Going back…", send("discard"))) go(draft.saved ? "try" : "camera");
  };
  const confirm = () =>
    sheet(
      "Forget your changes?",
      el(
        "p",
        {},
        draft.saved ? "Everything goes back to how it was last saved." : "Nothing is saved yet: all will go.",
      ),
      button("Keep them", closeSheet, { class: "primary" }),
      button("Forget them", discard),
    );
  fill(
    panel,
    el("h2", {}, "Extras"),
    el("p", { class: "dim" }, "You can play without any of these."),
    offer("fallen", ["Fallen figures", "Helps it tell a fall."], shown("fallen")),
    draft.game === "curse" && offer("treasures", ["Treasure colours", "Sees what is picked up."], shown("treasures")),
    offer("lens", ["Lens", "For a camera that bends straight lines."], draft.lens),
    draft.unsaved && button("Forget my changes", confirm),
  );
}
