// Letting the map draw itself: a tap on up to three spaces, and then a wait.

import { ask, Refusal } from "../lib/api.js";
import { button, byId, el, fill, sheet, toast } from "../lib/dom.js";
import { address, draft, keepLooking, replace } from "./draft.js";
import { nearest } from "./geometry.js";
import { fileChoices } from "./mapfiles.js";
import { handle } from "./marks.js";
import { Stage } from "./stage.js";

/**
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./types.js").Screen} Screen
 */

const MOST_TAPS = 3;

/**
 * Holds the page, with a bar that fills as the server works.
 * @param {Point[]} spaces
 */
async function proposeWithProgress(spaces) {
  const [bar, doing] = [el("progress", { value: 0, "aria-label": "Drawing the map" }), el("p", {}, "Drawing the map…")];
  const veil = fill(byId("busy"), el("div", {}, doing, bar));
  veil.hidden = false;
  keepLooking(bar, 300, async () => {
    const now = await ask(address("map/propose")).catch(() => ({}));
    if (now.doing) [bar.value, doing.textContent] = [now.share, `${now.doing}…`];
  });
  try {
    await replace("map/propose", { spaces });
  } finally {
    fill(veil).hidden = true;
  }
}

/** @param {Screen} screen */
function withoutPhoto(screen) {
  new Stage(screen.pictures).say("There is no picture of the board yet.");
  return fill(
    screen.panel,
    el("h2", {}, "Map the island"),
    el("p", { class: "dim" }, "It needs a photo of the board, or a map that someone has made."),
    fileChoices(screen),
    button("Use the camera", () => screen.go("board"), { class: "primary next" }),
  );
}

/** @param {Screen} screen */
export function proposeStep(screen) {
  if (!draft.photo) return withoutPhoto(screen);
  const { pictures, panel, go } = screen;
  const stage = new Stage(pictures).showPhoto(draft.photo, draft.outline);
  /** @type {Point[]} */
  let taps = [];

  const propose = async () => {
    try {
      await proposeWithProgress(taps);
      go("map");
    } catch (error) {
      const noTrail = error instanceof Refusal && error.kind === "no_trail";
      toast(noTrail ? `${error.message} Draw along each trail with a finger.` : error);
      if (noTrail) go("edit");
      else show([]);
    }
  };
  const show = (/** @type {Point[]} */ now) => {
    taps = now;
    const left = MOST_TAPS - taps.length;
    stage.say(!taps.length ? "Tap the middle of a plain space." : left ? `${left} more, or tap Next.` : "");
    stage.draw();
  };
  stage.marks = (pixel) => taps.map((at) => handle(at, pixel));
  stage.ontap = (at) => {
    if (!stage.holds(at) || nearest(taps, (tap) => tap, at, stage.reach / 2)) return;
    show([...taps, at]);
    if (taps.length === MOST_TAPS) propose();
  };
  show([]);
  return fill(
    panel,
    el("h2", {}, "Tap three spaces"),
    el("p", { class: "dim" }, "Any three, far apart. Emberwatch then draws the rest of the map."),
    draft.board && el("p", { class: "warning" }, "The new map replaces the one that you have."),
    draft.draft_map && !draft.board && fileChoices(screen, true),
    el(
      "div",
      { class: "choices" },
      button("Other ways", () =>
        sheet(
          "Other ways to a map",
          fileChoices(screen),
          button("Draw it by hand", () => go("edit")),
        ),
      ),
      draft.board
        ? button("Keep my map", () => go("map"))
        : draft.saved?.watched && button("Play with no map", () => go("try")),
    ),
    button("Next", propose, { class: "primary next" }),
  );
}
