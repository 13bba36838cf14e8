// Step two: photograph the empty board, and mark its corners.

import { Refusal } from "../lib/api.js";
import { button, el, fill, toast } from "../lib/dom.js";
import { advisedPreview } from "./camera.js";
import { reviewCorners } from "./corners.js";
import { draft, send, waitFor } from "./draft.js";
import { confirm } from "./saving.js";
import { Stage } from "./stage.js";

/** @typedef {import("./types.js").Screen} Screen */

/** @type {Record<string, { title: string, cost: string, safe: string }>} by the kind of the server's refusal */
const DOUBTS = {
  other_board: {
    title: "Is this the same island?",
    cost: "With this photo you would show the figures again, and fit the map by hand.",
    safe: "Keep the old photo",
  },
  figures_on_board: {
    title: "Take the figures off first",
    cost: "With this photo, the camera could not see a figure that stands there in a game.",
    safe: "I will take them off",
  },
};

/** @param {Screen} screen */
export function boardStep(screen) {
  (draft.from_camera ? markCorners : photograph)(screen);
}

/** @param {Screen} screen */
function photograph({ pictures, panel, go }) {
  advisedPreview(fill(pictures));
  const take = async (anyway = false) => {
    const hadFigures = draft.figures.length;
    const taking = send("board", { anyway }).catch((error) => {
      const doubt = error instanceof Refusal && DOUBTS[error.kind];
      if (!doubt) throw error;
      confirm(doubt.title, `${error.message} ${doubt.cost}`, [doubt.safe, "Use this one anyway"], () => take(true));
    });
    if (!(await waitFor("Looking at the board…", taking))) return;
    if (hadFigures && !draft.figures.length) toast("The view is new, so show the figures again.");
    go("board");
  };
  fill(
    panel,
    el("h2", {}, "Photograph the island"),
    el(
      "p",
      { class: "dim" },
      `Set it up to play${draft.treasures.length ? ", treasures and all" : ""}, but with no figures on it. Hands away!`,
    ),
    draft.from_camera && button("Keep the old photo", () => go("board")),
    button("Take the photo", () => take(), { class: "primary next" }),
  );
}

/** @param {Screen} screen */
function markCorners(screen) {
  const { pictures, panel, go } = screen;
  const stage = new Stage(pictures).showPhoto(draft.photo);
  const title = el("h2");
  const next = button("Next", () => go("figures"), { class: "primary next" });
  const shown = (/** @type {boolean} */ whole) =>
    fill(title, whole ? "Are these the corners?" : "Tap the four corners");
  const again = reviewCorners(stage, draft.outline, {
    what: "board",
    store: "corners",
    advice: "board/advice",
    next,
    shown,
  });
  fill(
    panel,
    title,
    el("p", { class: "dim" }, "Drag one to move it. Roughly is enough."),
    el(
      "div",
      { class: "choices" },
      again,
      button("Take a new photo", () => photograph(screen)),
    ),
    next,
  );
}
