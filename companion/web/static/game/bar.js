// The top of the page: what the camera is doing, undo, notices, and what just happened.
import { keepFresh } from "../lib/api.js";
import { button, el, sheet } from "../lib/dom.js";
import { vulkarNotice } from "../rig/notice.js";
import { pageOf } from "./games.js";
import { icon } from "./icons.js";
import { revise, send } from "./live.js";
import { menu } from "./menu.js";
import { showReplay } from "./replay.js";
import { onTv } from "./tv.js";

/** @import { State } from "./types.js" */
/** @typedef {import("./types.js").Match<any> & {map_fits?: boolean}} Match */

/** @type {Record<string, string>} */
const CAMERA = {
  off: "No camera",
  starting: "Starting",
  preview: "Not calibrated",
  still: "Watching",
  moving: "Moving",
  hand: "Hand in view",
  lost: "Game not found",
  fault: "Camera fault",
};

/** @param {State} state */
export function status({ camera, practice, match }) {
  const live = () => keepFresh(el("img", { class: "live", alt: "What the camera sees" }), "/api/camera.jpg");
  const calibrate =
    !practice && el("a", { class: "button", href: `/calibrate?game=${match?.game ?? "curse"}` }, "Calibrate");
  const show = () => sheet("Camera", camera.message, camera.activity !== "off" && live(), calibrate);
  const play = () => send("/api/practice/autoplay", { on: !practice?.autoplay });
  return [
    practice && el("span", { class: "badge" }, "Practice"),
    practice && match?.view.phase === "playing" && button(practice.autoplay ? "Pause" : "Let it play", play),
    button([icon("eye"), el("span", {}, CAMERA[camera.activity])], show, {
      class: "camera",
      "data-doing": camera.activity,
    }),
  ];
}

/** @param {Match | null} match */
export function tools(match) {
  return [
    match && button([icon("anticlockwise"), "Undo"], () => revise("/api/undo"), { disabled: !match.undo }),
    match?.redo && button("Redo", () => revise("/api/redo")),
    match?.view.phase === "playing" && button("Fix", pageOf(match.game).fix),
    button("Menu", menu),
  ];
}

/** @param {State} state */
export function notices({ camera, vulkar, notices, ...state }) {
  /** @type {Match | null} */
  const match = state.match;
  const lines = [...notices];
  if (camera.activity === "fault") lines.push(`${camera.message} Play on by tap until it is back.`);
  if (camera.activity === "lost") lines.push("The camera cannot find the game. Play on by tap until it does.");
  const remap = button("Use the new map", () => revise("/api/remap"));
  return [
    ...lines.map((line) => el("p", { class: "notice", role: "status" }, line)),
    match && "board" in match && match.view.phase !== "over" && !onTv && vulkarNotice(vulkar),
    match?.map_fits === false &&
      el("p", { class: "notice row" }, "This game began on another map, so the camera sees only falls.", remap),
  ];
}

/** @param {Match} match */
export function story(match) {
  const latest = match.replays[match.replays.length - 1];
  return [
    latest && button([icon("eye"), "Watch the last fall"], () => showReplay(latest.id, latest.title)),
    ...[...match.story].reverse().map((line) => el("p", {}, line)),
  ];
}
