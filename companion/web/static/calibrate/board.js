// Step two: photograph the empty board, and mark its corners.

import { ask, Refusal } from "../lib/api.js";
import { button, closeSheet, el, fill, sheet, toast } from "../lib/dom.js";
import { advisedPreview } from "./camera.js";
import { address, draft, replace, send, waitFor } from "./draft.js";
import { nearest } from "./geometry.js";
import { handle, shape } from "./marks.js";
import { Stage } from "./stage.js";

/**
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./types.js").Screen} Screen
 */

/** @param {Screen} screen */
export function boardStep(screen) {
  (draft.from_camera ? markCorners : photograph)(screen);
}

/** @param {Screen} screen */
function photograph({ pictures, panel, go }) {
  advisedPreview(fill(pictures));
  const take = async (anyway = false) => {
    closeSheet();
    const hadFigures = draft.figures.length;
    const taking = send("board", { anyway }).catch((error) => {
      if (!(error instanceof Refusal && error.kind === "other_board")) throw error;
      const cost = "With this photo you would show the figures again, and fit the map by hand.";
      sheet(
        "Is this the same island?",
        el("p", {}, `${error.message} ${cost}`),
        button("Keep the old photo", closeSheet, { class: "primary" }),
        button("Use this one anyway", () => take(true)),
      );
    });
    if (!(await waitFor("Looking at the board…", taking))) return;
    if (hadFigures && !draft.figures.length) toast("The view is new, so show the figures again.");
    go("board");
  };
  fill(
    panel,
    el("h2", {}, "Photograph the island"),
    el("p", { class: "dim" }, "Set it up to play, but with no figures on it. Hands away!"),
    draft.from_camera && button("Keep the old photo", () => go("board")),
    button("Take the photo", () => take(), { class: "primary next" }),
  );
}

/**
 * Lets four corners be tapped, and then dragged.
 * @param {Stage} stage
 * @param {Point[]} corners changed in place
 * @param {() => void} changed
 */
export function tapCorners(stage, corners, changed) {
  stage.marks = (pixel) => [shape(corners, "outline"), corners.map((corner) => handle(corner, pixel))];
  const near = (/** @type {Point} */ at, /** @type {number} */ reach) =>
    nearest([...corners.keys()], (index) => corners[index], at, reach);
  stage.ontap = (at) => {
    corners[corners.length < 4 ? corners.length : (near(at, Number.POSITIVE_INFINITY) ?? 0)] = at;
    stage.draw();
    changed();
  };
  stage.ongrab = (at) => {
    const index = near(at, 1.5 * stage.reach);
    if (index === undefined) return undefined;
    const before = corners[index];
    const move = (/** @type {Point} */ to) => {
      corners[index] = to;
      stage.draw();
    };
    return { move, end: changed, cancel: () => move(before) };
  };
  stage.draw();
}

/** @param {Screen} screen */
function markCorners(screen) {
  const { pictures, panel, go } = screen;
  const stage = new Stage(pictures).showPhoto(draft.photo);
  const corners = [...draft.outline];
  const title = el("h2");
  const next = button("Next", () => go("figures"), { class: "primary next" });

  const review = async (/** @type {Promise<unknown> | null} */ stored) => {
    const left = 4 - corners.length;
    fill(title, left ? "Tap the four corners" : "Are these the corners?");
    next.disabled = true;
    if (left) return stage.say(left === 4 ? "Tap a corner of the board." : `${left} more.`);
    try {
      await stored;
      next.disabled = false;
      const { advice } = await ask(address("board/advice"));
      stage.say(advice.join(" "), "bad");
    } catch (error) {
      stage.say(error instanceof Error ? error.message : "", "bad");
    }
  };
  tapCorners(stage, corners, () => review(corners.length === 4 ? replace("corners", { corners: [...corners] }) : null));
  fill(
    panel,
    title,
    el("p", { class: "dim" }, "Drag one to move it. Roughly is enough."),
    button("Take a new photo", () => photograph(screen)),
    next,
  );
  review(null);
}
