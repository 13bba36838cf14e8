// Teaching Vul-Kar his facings by jogging him, and photographing them for the camera.

import { pauseWhileHere } from "../devices/setting-up.js";
import { ask, post } from "../lib/api.js";
import { byId, fill, svg, toast } from "../lib/dom.js";

/**
 * @typedef {object} Lesson
 * @property {string} state
 * @property {string} message
 * @property {number | null} pulse where he has been jogged to
 * @property {number[]} marks
 * @property {number | null} facings how many are saved
 * @property {boolean} can_turn
 * @property {string | null} seen what the camera last saw him face
 * @property {Album | null} camera
 */

/**
 * @typedef {object} Album
 * @property {string} blind why no photo can be taken, if none can
 * @property {number} photos how many are saved
 * @property {number} taken and how many are not saved yet
 * @property {boolean} round the servo is turning him to be photographed
 * @property {string} problem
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

/**
 * Leaves a status line alone unless it changes, or a screen reader would repeat it at each poll.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  if (byId(id).textContent !== text) fill(byId(id), text);
  byId(id).hidden = !text;
}

/**
 * @param {Lesson} lesson
 * @param {Album} album
 */
function photosInWords({ facings, seen }, { photos, taken, round }) {
  if (round) return `Photographing facing ${Math.min(taken + 1, facings ?? 1)} of ${facings}. Keep hands away.`;
  if (!photos) return "With a photo of each facing, the camera counts a turn by hand with no tap.";
  return `The camera knows ${photos} facings. ${seen ? `It sees him face ${seen}.` : "It cannot tell which he has now."}`;
}

/**
 * @param {Lesson} lesson
 * @param {Album} album
 */
function showAlbum(lesson, album) {
  const { blind, photos, taken, round, problem } = album;
  const byServo = Boolean(lesson.facings) && lesson.state !== "none";
  byId("camera").hidden = false;
  say("photos", photosInWords(lesson, album));
  say("problem", problem || blind);
  const first = photos ? "To take them again, turn him to face the helipad." : "Turn him to face the helipad.";
  say("show", taken ? "Turn him one notch clockwise, or save if that was the last." : first);
  say("save-photos", taken > 1 ? `Save ${taken} photos` : "Save the photos");
  byId("showing").hidden = byServo;
  byId("photograph-all").hidden = !byServo;
  byId("forget-photos").hidden = !photos;
  byId("photograph-all").toggleAttribute("disabled", Boolean(blind) || round || !lesson.can_turn);
  byId("photograph").toggleAttribute("disabled", Boolean(blind));
  byId("save-photos").toggleAttribute("disabled", taken < 2);
  byId("drop-photo").toggleAttribute("disabled", taken === 0);
  const view = /** @type {HTMLImageElement} */ (byId("view"));
  view.hidden = Boolean(blind);
  if (!blind && view.complete) view.src = `/api/camera.jpg?at=${Date.now()}`;
}

/** @param {Lesson} lesson */
function show(lesson) {
  const { state, marks, facings } = lesson;
  const canTurn = lesson.can_turn && !lesson.camera?.round;
  say("status", lesson.message);
  byId("status").className = state === "fault" ? "warning" : "";
  byId("servo").hidden = state === "none";
  if (lesson.camera) showAlbum(lesson, lesson.camera);
  say("taught", facings ? `He knows ${facings} facings. Saving new ones replaces them.` : "He knows none yet.");
  fill(
    byId("step"),
    marks.length ? "Turn him one notch clockwise, or save if that was the last." : "Turn him to face the helipad.",
  );
  fill(byId("mark"), marks.length ? "He faces the next notch" : "He faces the helipad");
  fill(byId("save"), marks.length > 1 ? `Save ${marks.length} facings` : "Save");
  byId("stop").hidden = !lesson.can_turn;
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

/**
 * @param {string | undefined} action
 * @param {Lesson} lesson
 */
function acknowledge(action, lesson) {
  show(lesson);
  if (action === "save") toast(`Saved. Vul-Kar knows ${lesson.facings} facings.`);
  if (action === "save-photos" && lesson.camera?.photos)
    toast(`Saved. The camera knows ${lesson.camera.photos} facings.`);
}

for (const button of document.querySelectorAll("button")) {
  const { by, action } = button.dataset;
  const send = () =>
    (by ? post("/vulkar/jog", { by: Number(by) }) : post(`/vulkar/${action}`)).then((lesson) =>
      acknowledge(action, lesson),
    );
  if (!by && !action) continue;
  button.addEventListener("click", () => {
    if (action === "photograph") say("show", "Hands away…");
    return action === "stop" ? send().catch(toast) : inTurn(send);
  });
}
pauseWhileHere("vulkar");
poll();
