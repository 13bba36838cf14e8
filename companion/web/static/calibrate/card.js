// The campfire's first photo: the bare card with its corners and its size, and the tin.

import { button, el, fill, toast } from "../lib/dom.js";
import { askForPhoto } from "./camera.js";
import { reviewArea, reviewCorners } from "./corners.js";
import { draft, replace, send, waitFor } from "./draft.js";
import { bounds, midway } from "./geometry.js";
import { label, line } from "./marks.js";
import { confirm } from "./saving.js";
import { Stage } from "./stage.js";

/**
 * @typedef {import("./types.js").Screen} Screen
 * @typedef {import("./types.js").Campfire} Campfire
 */

/** @param {Screen} screen */
export function cardStep(screen) {
  return draft.campfire ? markCard(screen, draft.campfire) : photograph(screen);
}

/**
 * The campfire, once its card is marked. Until then it leads back there.
 * @param {Screen} screen
 */
export function markedCampfire({ go }) {
  if (draft.campfire?.card.length) return draft.campfire;
  toast("First photograph the card, and tap its corners.");
  go("card");
  return null;
}

/** @param {Screen} screen */
function photograph(screen) {
  const take = async () => {
    if (await waitFor("Looking…", send("campfire/card"))) screen.go("card");
  };
  const back = Boolean(draft.campfire) && button("Keep the old photo", () => screen.go("card"));
  const words = ["Photograph the bare card", "Lay the campfire card where you will play, with the tin beside it."];
  askForPhoto(screen, words, take, back);
}

/**
 * Shows the card large, with room round it, so that its corners can be checked and nudged.
 * @param {Stage} stage
 * @param {import("./types.js").Point[]} card
 */
function closeIn(stage, card) {
  const [middleX, middleY] = midway(...bounds(card));
  stage.subject = card.map(([x, y]) => [x + (x - middleX) / 2, y + (y - middleY) / 2]);
  stage.fit();
}

/**
 * @param {Screen} screen
 * @param {Campfire} fire
 */
function markCard(screen, fire) {
  const stage = new Stage(screen.pictures).showPhoto(fire.empty);
  const next = button("Next", () => screen.go("tin"), { class: "primary next" });
  const cost = "The other photos belong to this view, so you would mark the card and show the pieces and logs again.";
  const retake = button("New photo", () =>
    fire.pieces || fire.start
      ? confirm("Start this table again?", cost, ["Keep this photo", "Start again"], () => photograph(screen))
      : photograph(screen),
  );
  const choices = el("div", { class: "choices" }, retake);
  const choose = (/** @type {string} */ name) => send("campfire/size", { name }).then(show, toast);

  /** @returns {unknown} */
  function show() {
    stage.draw();
    if (!draft.card_size) {
      const hint = el("p", { class: "dim" }, "As exactly as you can. Pinch to zoom in, and drag one to move it.");
      return fill(screen.panel, el("h2", {}, "Tap the card's corners"), hint, choices, next);
    }
    if (!stage.subject.length) closeIn(stage, draft.campfire?.card ?? []);
    const sizes = Object.entries(draft.card_sizes).map(([name, mm]) =>
      button([name, el("small", {}, `${mm.join(" × ")} mm`)], () => choose(name), {
        "aria-pressed": String(mm) === String(draft.card_size),
      }),
    );
    return fill(
      screen.panel,
      el("h2", {}, "How big is the card?"),
      el("p", { class: "dim" }, "Pick the nearest. Heights depend on it."),
      el("div", { class: "tiles wide" }, sizes),
      choices,
      next,
    );
  }

  const shown = (/** @type {boolean} */ whole) => (whole || !next.isConnected) && show();
  const how = { what: "card", store: "campfire/corners", advice: "campfire/advice", next, shown };
  choices.prepend(reviewCorners(stage, fire.card, how));
  const corners = stage.marks;
  stage.marks = (pixel) => {
    const [from, to] = draft.campfire?.card ?? [];
    const long = from && [line([from, to], "long"), label(midway(from, to), pixel, `${draft.card_size?.[0]} mm`)];
    return [...corners(pixel), long || []];
  };
  if (!next.isConnected) show();
}

/** @param {Screen} screen */
export function tinStep(screen) {
  const fire = markedCampfire(screen);
  if (!fire) return;
  const stage = new Stage(screen.pictures).showPhoto(fire.empty);
  const next = button("Next", () => screen.go("pieces"), { class: "primary next" });
  const store = (/** @type {import("./types.js").Point[]} */ corners) => replace("campfire/tin", { corners });
  const skip = async () => {
    if (await waitFor("", store([]))) screen.go("pieces");
  };
  const again = reviewArea(stage, fire.tin, { what: "tin", store, next });
  fill(
    screen.panel,
    el("h2", {}, "Where is the tin?"),
    el("p", { class: "dim" }, "Pieces in it are never taken for fallen ones."),
    el("div", { class: "choices" }, again, button("It is out of view", skip)),
    next,
  );
}
