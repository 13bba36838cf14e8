// Marking each place where cards are played.

import { button, el, fill } from "../lib/dom.js";
import { reviewArea } from "./corners.js";
import { draft, replace, waitFor } from "./draft.js";
import { placesAt } from "./geometry.js";
import { placeMarks } from "./marks.js";
import { saveAndGo } from "./saving.js";
import { Stage } from "./stage.js";

/** @typedef {import("./types.js").Point} Point */

/** @param {import("./types.js").Screen} screen */
export function pilesStep(screen) {
  const { pictures, panel, go } = screen;
  // The camera carries marks from the table's photo to each night's picture. With no photo they stay put.
  const photo = draft.campfire?.empty ?? (draft.from_camera ? draft.photo : null);
  const stage = photo ? new Stage(pictures).showPhoto(photo) : new Stage(pictures).showLive();
  const words = draft.place_words;
  const names = Object.keys(words);

  /** @param {string} name */
  function askFor(name) {
    const { [name]: known = [], ...others } = placesAt(draft.places, stage.size);
    const following = names[names.indexOf(name) + 1];
    const finish = () => (draft.unsaved ? saveAndGo(screen) : go("try"));
    const onwards = () => (following ? askFor(following) : finish());
    const store = (/** @type {Point[] | undefined} */ corners) =>
      replace("places", { size: stage.size, outlines: { ...others, [name]: corners } });
    const skip = async () => {
      if (await waitFor("", store(undefined))) onwards();
    };
    const next = button(following ? "Next" : "Save", onwards, { class: "primary next" });
    const again = reviewArea(stage, known, { what: words[name], store, next });
    const marked = stage.marks;
    stage.marks = (pixel) => [placeMarks(others, words, pixel), ...marked(pixel)];
    const before = names[names.indexOf(name) - 1];
    fill(
      panel,
      el("h2", {}, `Where is the ${words[name]}?`),
      el("p", { class: "dim" }, "Play its cards face up there. Leave room for a card at any angle."),
      el(
        "div",
        { class: "choices" },
        again,
        button("It is out of view", skip),
        before && button("Back", () => askFor(before)),
      ),
      next,
    );
  }

  if (photo) return askFor(names[0]);
  // Marks are in the picture's pixels, so nothing can be marked until there is one.
  stage.image.addEventListener("load", () => askFor(names[0]), { once: true });
  return fill(
    panel,
    el("h2", {}, "Waiting for a picture"),
    button("Pick a camera", () => go("camera")),
  );
}
