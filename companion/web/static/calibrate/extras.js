// The optional steps.

import { button, el, fill, toast } from "../lib/dom.js";
import { draft, isCampfire, send, waitFor } from "./draft.js";
import { confirm, forgetButton } from "./saving.js";
import { Stage } from "./stage.js";

/** @param {import("./types.js").Screen} screen */
export function extrasStep({ pictures, panel, go }) {
  new Stage(pictures).showPhoto(draft.campfire?.empty ?? draft.photo, draft.outline);
  const shown = (/** @type {string} */ subject) =>
    draft.shots.some((shot) => shot.shows === subject && shot.taps.length);
  /** @type {(words: string[], deed: () => unknown, done?: unknown) => HTMLElement} */
  const offer = ([name, why], deed, done) =>
    button([el("b", {}, name), el("small", {}, why)], deed, { class: done ? "offer done" : "offer" });
  /** @type {(path: string, body: object, done: string) => Promise<void>} */
  const change = async (path, body, done) => {
    if (!(await waitFor("Saving…", send(path, body)))) return;
    toast(done);
    go("extras");
  };
  const forget = () =>
    confirm(
      "Forget what it learned in play?",
      "It keeps the photos that you took here.",
      ["Keep it", "Forget it"],
      () => change("learned/forget", {}, "It is forgotten."),
    );
  const part = () => change("share", { same: false }, "Each game now keeps its own island.");
  const treasures = draft.treasures.length > 1 ? "Treasure colours" : "Treasures";
  fill(
    panel,
    el("h2", {}, "Extras"),
    !isCampfire() && offer(["Fallen figures", "Helps it tell a fall."], () => go("fallen"), shown("fallen")),
    draft.treasures.length > 0 &&
      offer([treasures, "Sees what is picked up."], () => go("treasures"), shown("treasures")),
    offer(["Card piles", "It finds them in play. Mark them if it errs."], () => go("piles"), draft.places),
    !isCampfire() && offer(["Lens", "For a camera that bends straight lines."], () => go("lens"), draft.lens),
    draft.twin &&
      (draft.same_island
        ? offer(["Stop sharing the island", `It is shared with ${draft.twin}.`], part, true)
        : offer(["Share an island", `Use the one from ${draft.twin}.`], () => go("same"))),
    draft.learned && offer(["Forget what it learned in play", "If it has begun to misread the figures."], forget),
    offer(["Another game", "Each game is set up by itself."], () => go("game")),
    draft.unsaved && forgetButton(go),
    button("Next", () => go("try"), { class: "primary next" }),
  );
}
