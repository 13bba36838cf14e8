// Small dials beside the scores, and the one for Vul-Kar's notches.

import { icon } from "../game/icons.js";
import { act, current, send } from "../game/live.js";
import { button, el, sheet } from "../lib/dom.js";
import { vulkarButtons } from "../rig/notice.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {string} picture
 * @param {number} count
 * @param {number} most
 */
export function meter(picture, count, most) {
  const slots = Array.from({ length: most }, (_, index) =>
    el("i", { class: index >= count && "empty" }, icon(picture)),
  );
  return el("span", { role: "img", "aria-label": `${count} of ${most}` }, slots);
}

/**
 * Each kind once, with how many there are of it.
 * @param {string[]} items
 */
export function heap(items) {
  return [...new Set(items)].sort().map((kind) => {
    const count = items.filter((item) => item === kind).length;
    return el("span", {}, icon(kind, null, kind === "unknown" ? "face down" : kind), count > 1 && count);
  });
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} shown
 */
export function gauge(title, ...shown) {
  return [el("small", {}, title), el("b", {}, ...shown)];
}

/**
 * @param {number} facing
 * @param {number | null} facings
 */
function notches(facing, facings) {
  const round = facings ? ((facing % facings) + facings) % facings : facing;
  const turned = facings && round > facings / 2 ? round - facings : round;
  if (!turned) return [icon("idol"), " the helipad"];
  const way = turned > 0 ? "clockwise" : "anticlockwise";
  return [icon(way, null, way), ` ${Math.abs(turned)} ${Math.abs(turned) > 1 ? "notches" : "notch"}`];
}

/** @param {number} facing */
function showVulkar(facing) {
  const { vulkar } = current();
  const turn = (/** @type {number} */ by) => () => act({ type: "face", facing: facing + by });
  sheet(
    "Vul-Kar",
    el("p", {}, `${vulkar.message} His facing is counted in notches from the helipad.`),
    el(
      "div",
      { class: "row" },
      button([icon("anticlockwise"), "One notch anticlockwise"], turn(-1)),
      button([icon("clockwise"), "One notch clockwise"], turn(1)),
      vulkarButtons(vulkar),
    ),
  );
}

/**
 * @param {import("./types.js").State} state
 * @param {number} facing
 */
export function vulkarGauge({ vulkar, practice }, facing) {
  const byHand = !practice && ["none", "untaught", "fault", "connecting", "stopped"].includes(vulkar.state);
  const doing = byHand ? "Turn Vul-Kar to" : vulkar.state === "waiting" ? "Vul-Kar waits" : "Vul-Kar faces";
  return button(gauge(doing, notches(facing, vulkar.facings)), () => showVulkar(facing), {
    class: "gauge",
    id: "facing",
  });
}

/**
 * It takes another gauge's place while he moves, so that nothing shifts.
 * @param {import("./types.js").State} state
 */
export function stopButton({ vulkar }) {
  return ["turning", "waiting"].includes(vulkar.state) && button("Stop Vul-Kar", () => send("/vulkar/stop"));
}
