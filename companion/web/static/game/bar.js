// The top of the page: what the camera is doing, undo, notices, and whose turn it is.
import { keepFresh } from "../lib/api.js";
import { paint } from "../lib/colours.js";
import { button, el, sheet } from "../lib/dom.js";
import { correct, select, selected } from "./board.js";
import { fix } from "./fix.js";
import { cardFace, icon } from "./icons.js";
import { act, revise, send } from "./live.js";
import { menu } from "./menu.js";

/** @import { Match, State } from "./types.js" */

/** @type {Record<string, string>} */
const CAMERA = {
  off: "No camera",
  starting: "Starting",
  preview: "Not calibrated",
  still: "Watching",
  moving: "Moving",
  hand: "Hand in view",
  lost: "Board not found",
  fault: "Camera fault",
};

/** @param {State} state */
export function status({ camera, practice, match }) {
  const live = () => keepFresh(el("img", { class: "live", alt: "What the camera sees" }), "/api/camera.jpg");
  const calibrate = !practice && el("a", { class: "button", href: "/calibrate" }, "Calibrate");
  const show = () => sheet("Camera", camera.message, camera.activity !== "off" && live(), calibrate);
  const play = () => send("/api/practice/autoplay", { on: !practice?.autoplay });
  return [
    practice && el("span", { class: "badge" }, "Practice"),
    practice && match?.view.phase === "playing" && button(practice.autoplay ? "Pause" : "Let it play", play),
    button([icon("eye"), el("span", {}, CAMERA[camera.activity])], show, { class: `camera ${camera.activity}` }),
  ];
}

/** @param {Match | null} match */
export function tools(match) {
  return [
    match && button([icon("anticlockwise"), "Undo"], () => revise("/api/undo"), { disabled: !match.undo }),
    match?.redo && button("Redo", () => revise("/api/redo")),
    match?.view.phase === "playing" && button("Fix", fix),
    button("Menu", menu),
  ];
}

/** @param {State} state */
export function notices({ camera, vulkar, notices, match }) {
  const lines = [...notices];
  if (camera.activity === "fault") lines.push(`${camera.message} Play on by tap until it is back.`);
  if (camera.activity === "lost") lines.push("The camera cannot find the board. Play on by tap until it does.");
  if (vulkar.state === "fault") lines.push(`${vulkar.message} Turn Vul-Kar by hand meanwhile.`);
  const remap = button("Use the new map", () => revise("/api/remap"));
  return [
    ...lines.map((line) => el("p", { class: "notice", role: "status" }, line)),
    match &&
      !match.map_fits &&
      el("p", { class: "notice row" }, "This game began on another map, so the camera sees only falls.", remap),
  ];
}

/**
 * @param {Match} match
 * @param {string} colour
 */
function mending(match, colour) {
  const figure = match.view.figures[colour];
  return el(
    "div",
    { class: "turn mending", style: `--who: ${paint(colour)}` },
    el(
      "div",
      {},
      el("h1", {}, figure.who),
      el("p", {}, match.board ? "Tap the space it stands on, or:" : "How is it?"),
    ),
    el(
      "div",
      { class: "row" },
      figure.down && button([icon("standing", colour), "Never fell"], () => correct({ pose: "standing" })),
      figure.place === "island" && button([icon("fallen", colour), "Fallen"], () => correct({ pose: "fallen" })),
      figure.place === "island" && button("Off the island", () => correct({ pose: "absent" })),
      figure.place === "island" && button([icon("copter"), "Aboard"], () => aboard(colour)),
      button("Cancel", () => select(null)),
    ),
  );
}

/** @param {string} figure */
function aboard(figure) {
  select(null);
  act({ type: "climb_aboard", figure });
}

/** @param {Match} match */
export function banner(match) {
  const { turn, figures } = match.view;
  const chosen = selected();
  if (chosen) return mending(match, chosen);
  return el(
    "div",
    { class: "turn", style: `--who: ${paint(turn.figure)}` },
    icon("standing", turn.figure),
    el("div", {}, el("h1", {}, figures[turn.figure].who), el("p", {}, turn.instruction)),
    turn.card && el("span", { class: "card", role: "img", "aria-label": turn.card.name }, cardFace(turn.card)),
  );
}

/** @param {Match} match */
export function story(match) {
  return [...match.story].reverse().map((line) => el("p", {}, line));
}
