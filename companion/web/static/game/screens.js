// The screens before the turns: welcome and checklist.
import { button, el } from "../lib/dom.js";
import { announcerSwitch, awakeAdvice } from "./device.js";
import { act, send } from "./live.js";
import { link, pickCalibration, pickPractice } from "./menu.js";

/** @import { State } from "./types.js" */

/** @param {State} state */
export function home({ camera, table }) {
  const blind = camera.activity === "off";
  const taught = table.calibrated;
  return el(
    "section",
    { class: "panel stack narrow" },
    el("img", { class: "hero", src: "/static/art/island.svg", alt: "" }),
    el("h1", {}, "Game night"),
    el(
      "p",
      {},
      blind
        ? "No camera was found. Play by tap, or watch it all work on a drawn table."
        : taught
          ? "The camera knows your island."
          : "There is a camera. Show it your game, and it will watch for you.",
    ),
    el(
      "div",
      { class: "choices" },
      link(blind || !taught ? "Play by tap" : "New game", "/new", blind || taught),
      button("Practice table", pickPractice, { class: blind && "primary" }),
      button("Calibrate", pickCalibration, { class: !blind && !taught && "primary" }),
      link("Just score it", "/score"),
    ),
  );
}

/**
 * @param {State} state
 * @param {import("./types.js").Match<{checklist: string[]}>} match
 */
export function checklist({ practice }, { view, title }) {
  const watch = async () => (await act({ type: "begin" })) && send("/api/practice/autoplay", { on: true });
  return el(
    "section",
    { class: "panel stack narrow" },
    el("h1", {}, `Set up ${title}`),
    practice && el("p", {}, "This is a drawn table, watched by the real camera code. It is set up already."),
    el(
      "ol",
      { class: "checklist" },
      view.checklist.map((step) => el("li", {}, step)),
    ),
    el(
      "div",
      { class: "choices" },
      practice && button("Watch it play", watch, { class: "primary" }),
      button(practice ? "Move the pieces myself" : "Ready", () => act({ type: "begin" }), {
        class: !practice && "primary",
      }),
      announcerSwitch(),
    ),
    awakeAdvice(),
  );
}
