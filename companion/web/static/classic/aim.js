// Aiming Vul-Kar at any angle: drag round the dial, or nudge him.
import { icon } from "../game/icons.js";
import { current, revise } from "../game/live.js";
import { pointIn } from "../island/board.js";
import { gauge } from "../island/gauges.js";
import { button, closeSheet, el, sheet, svg } from "../lib/dom.js";
import { vulkarButtons } from "../rig/notice.js";
import { now } from "./types.js";

const NUDGE = 3; // degrees
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -NUDGE, ArrowRight: NUDGE };

/** @param {number} degrees clockwise */
function inWords(degrees) {
  const whole = Math.round(degrees) % 360;
  return whole > 180 ? `${360 - whole}° left` : whole ? `${whole}° right` : "Ahead";
}

/** @param {number} degrees */
function pointer(degrees) {
  return svg("path", { class: "pointer", d: "M0-92l14 44H-14z", transform: `rotate(${degrees})` });
}

export function showAim() {
  let degrees = now()?.view.aim ?? 0;
  const [needle, reading] = [pointer(degrees), svg("text", { y: 9 })];
  const ticks = Array.from({ length: 24 }, (_, index) =>
    svg("path", { class: "tick-mark", d: `M0-98v${index % 6 ? 6 : 14}`, transform: `rotate(${index * 15})` }),
  );
  const dial = svg(
    "svg",
    { id: "dial", viewBox: "-100 -100 200 200", role: "slider", tabindex: 0, "aria-label": "Vul-Kar's aim" },
    svg("circle", { r: 99 }),
    ticks,
    needle,
    reading,
  );
  const show = (/** @type {number} */ to) => {
    degrees = (Math.round(to) + 360) % 360;
    needle.setAttribute("transform", `rotate(${degrees})`);
    dial.setAttribute("aria-valuenow", `${degrees}`);
    reading.textContent = inWords(degrees);
  };
  // A request that is under way, or has gone stale, refuses this one: the dial then shows where he really aims.
  const turn = async () => {
    await revise("/api/actions", { actions: [{ type: "aim", degrees }] });
    show(now()?.view.aim ?? degrees);
  };
  const nudge = (/** @type {number} */ by) => () => {
    show(degrees + by);
    turn();
  };
  const follow = (/** @type {PointerEvent} */ event) => {
    const [x, y] = pointIn(dial, event);
    show((Math.atan2(x, -y) * 180) / Math.PI);
  };
  dial.onpointerdown = (event) => {
    dial.setPointerCapture(event.pointerId);
    follow(event);
  };
  dial.onpointermove = (event) => dial.hasPointerCapture(event.pointerId) && follow(event);
  dial.onpointerup = turn;
  dial.onkeydown = ({ key }) => key in ARROWS && nudge(ARROWS[key])();
  show(degrees);
  const { vulkar } = current();
  sheet(
    "Aim Vul-Kar",
    dial,
    el(
      "div",
      { class: "row" },
      button(icon("anticlockwise"), nudge(-NUDGE), { "aria-label": "A little anticlockwise", "data-repeats": true }),
      button(icon("clockwise"), nudge(NUDGE), { "aria-label": "A little clockwise", "data-repeats": true }),
      button("Done", closeSheet, { class: "primary" }),
    ),
    el("p", { class: "dim" }, `${vulkar.message} The top of the dial is his first taught facing.`),
    el("div", { class: "row" }, vulkarButtons(vulkar)),
  );
}

/** @param {number} degrees */
export function aimGauge(degrees) {
  const needle = svg(
    "svg",
    { class: "icon", viewBox: "-100 -100 200 200" },
    svg("circle", { r: 40 }),
    pointer(degrees),
  );
  return button(gauge("Aim Vul-Kar", needle, ` ${inWords(degrees)}`), showAim, { class: "gauge", id: "aim" });
}
