// Teaching Vul-Kar his facings by jogging him.

import { ask, post } from "../lib/api.js";
import { byId, fill, svg, toast } from "../lib/dom.js";

/**
 * @typedef {object} Lesson
 * @property {string} state
 * @property {string} message
 * @property {number | null} pulse where he has been jogged to
 * @property {number[]} marks
 * @property {number | null} facings how many are saved
 */

const [SHORTEST, LONGEST] = [500, 2500];
const POLL_MS = 400;

/** @param {number} pulse */
const along = (pulse) => 20 + ((pulse - SHORTEST) / (LONGEST - SHORTEST)) * 760;

/** @param {Lesson} lesson */
function drawTravel({ pulse, marks }) {
  const label = { y: 60, "text-anchor": "middle", "font-size": 20, fill: "var(--text)" };
  fill(
    byId("travel"),
    svg("rect", { x: 12, y: 22, width: 776, height: 16, rx: 8, fill: "var(--line)" }),
    marks.flatMap((mark, index) => [
      svg("circle", { cx: along(mark), cy: 30, r: 8, fill: "var(--leaf)" }),
      svg("text", { ...label, x: along(mark) }, index || "H"),
    ]),
    pulse && svg("path", { d: `M${along(pulse)} 20l-11-18h22z`, fill: "var(--ember)" }),
  );
}

/** @param {Lesson} lesson */
function show(lesson) {
  const { state, marks, facings } = lesson;
  const canTurn = !["none", "connecting", "stopped"].includes(state);
  fill(byId("status"), lesson.message).className = state === "fault" ? "warning" : "";
  fill(byId("taught"), facings ? `He knows ${facings} facings. Saving new ones replaces them.` : "He knows none yet.");
  fill(
    byId("step"),
    marks.length ? "Turn him one notch clockwise, or save if that was the last." : "Turn him to face the helipad.",
  );
  fill(byId("mark"), marks.length ? "He faces the next notch" : "He faces the helipad");
  fill(byId("save"), marks.length > 1 ? `Save ${marks.length} facings` : "Save");
  byId("stop").hidden = !canTurn;
  byId("resume").hidden = state !== "stopped" && state !== "fault";
  for (const jog of document.querySelectorAll("[data-by], #mark")) jog.toggleAttribute("disabled", !canTurn);
  byId("save").toggleAttribute("disabled", marks.length < 2);
  byId("unmark").toggleAttribute("disabled", marks.length === 0);
  byId("cancel").toggleAttribute("disabled", marks.length === 0 && !lesson.pulse);
  drawTravel(lesson);
}

// One request at a time, so that a mark cannot overtake the jog before it.
let queue = Promise.resolve();

/** @param {() => Promise<void>} request */
function inTurn(request) {
  queue = queue.then(request).catch(toast);
  return queue;
}

async function poll() {
  await inTurn(() => ask("/vulkar/state").then(show, (error) => void fill(byId("status"), error.message)));
  setTimeout(poll, POLL_MS);
}

for (const button of document.querySelectorAll("button")) {
  const { by, action } = button.dataset;
  const send = () => (by ? post("/vulkar/jog", { by: Number(by) }) : post(`/vulkar/${action}`)).then(show);
  button.addEventListener("click", () => (action === "stop" ? send().catch(toast) : inTurn(send)));
}
poll();
