// The top of the page: what the camera is doing and doubts, undo, and notices.
import { keepFresh } from "../lib/api.js";
import { button, el, sheet } from "../lib/dom.js";
import { vulkarNotice } from "../rig/notice.js";
import { muteButton } from "./device.js";
import { pageOf } from "./games.js";
import { showGuesses } from "./guesses.js";
import { icon } from "./icons.js";
import { current, revise, send } from "./live.js";
import { menu } from "./menu.js";
import { showWaitingCards } from "./questions.js";
import { dismissLeftOvers, leftOvers, showStory } from "./story.js";
import { onTv } from "./tv.js";

/** @import { State } from "./types.js" */
/** @typedef {import("./types.js").Match<any> & {map_fits?: boolean}} Match */

/** @type {Record<string, string>} by what the camera does, or by what is wrong with its picture */
const CAMERA = {
  off: "No camera",
  starting: "Starting",
  preview: "Not calibrated",
  still: "Watching",
  moving: "Moving",
  hand: "Hand in view",
  lost: "Game not found",
  fault: "Camera fault",
  dark: "Too dark",
  grey: "No colour",
  washed_out: "Too bright",
  out_of_focus: "Out of focus",
};

function showCamera() {
  const { camera, doubts, practice, match } = current();
  const live = () => keepFresh(el("img", { class: "live", alt: "What the camera sees" }), "/api/camera.jpg");
  const reasons = doubts.map(({ about, figure, why }) =>
    el("li", {}, figure && icon("standing", figure), el("span", {}, el("b", {}, `${about}: `), why)),
  );
  sheet(
    "Camera",
    el("p", { class: camera.activity === "fault" && "warning" }, camera.message),
    reasons.length > 0 && [el("h3", {}, "Not sure of"), el("ul", { class: "sums" }, reasons)],
    camera.activity !== "off" && live(),
    !practice &&
      el("a", { class: "button", href: match ? `/calibrate?game=${match.game}` : "/calibrate#game" }, "Calibrate"),
  );
}

/** @param {State} state */
export function status({ camera, doubts, paused, practice, match }) {
  const play = () => send("/api/practice/autoplay", { on: !practice?.autoplay });
  const unsure = camera.activity === "still" && doubts.length > 0;
  const doing = paused ? "paused" : unsure ? "unsure" : camera.activity;
  const words = paused ? "Paused" : unsure ? `Unsure of ${doubts.length}` : CAMERA[camera.trouble ?? camera.activity];
  return [
    practice && el("span", { class: "badge" }, "Practice"),
    practice && match?.view.phase === "playing" && button(practice.autoplay ? "Pause" : "Let it play", play),
    button([icon("eye"), el("span", {}, words)], showCamera, { class: "camera", "data-doing": doing }),
  ];
}

/**
 * What can wait until someone likes to look at it.
 * @param {Match | null} match
 */
export function chips(match) {
  if (match?.view.phase !== "playing") return null;
  /** @type {(count: number, picture: string, one: string, many: string, open: () => void) => Node | false} */
  const chip = (count, picture, one, many, open) => {
    const words = count > 1 ? many : one;
    const look = { class: "chip", "aria-label": `${count} ${words}` };
    return count > 0 && button([icon(picture), count, el("span", {}, words)], open, look);
  };
  return [
    chip(match.guesses.length, "guess", "guess", "guesses", showGuesses),
    chip(match.cards_waiting.length, "card", "new card", "new cards", showWaitingCards),
  ];
}

/** @param {Match} match */
function fix({ game }) {
  pageOf(game).fix();
  const earlier = button([icon("pencil"), "Change something that happened earlier"], showStory, { class: "primary" });
  document.querySelector(".sheet > header")?.after(earlier);
}

/** @param {Match | null} match */
export function tools(match) {
  /** @type {(label: string, picture: string, path: string, off?: boolean) => Node} */
  const step = (label, picture, path, off) =>
    button([icon(picture), el("span", {}, label)], () => revise(path), {
      class: "step",
      disabled: off,
      "aria-label": label,
    });
  return [
    // Redo comes before Undo, so that Undo stays under the finger when it appears.
    match?.redo && step("Redo", "clockwise", "/api/redo"),
    match && step("Undo", "anticlockwise", "/api/undo", !match.undo),
    match?.view.phase === "playing" && button("Fix", () => fix(match)),
    match && muteButton(),
    button("Menu", menu),
  ];
}

/**
 * @param {string} words
 * @param {Node} [answer]
 */
function notice(words, answer) {
  return el("p", { class: "notice row", role: "status" }, el("span", {}, words), answer);
}

/** @param {State} state */
export function notices({ camera, vulkar, notices, paused, table, ...state }) {
  /** @type {Match | null} */
  const match = state.match;
  const lines = notices.filter((line) => line !== paused);
  if (!paused && camera.activity === "fault") lines.push(`${camera.message} Play on by tap until it is back.`);
  if (!paused && camera.activity === "lost")
    lines.push("The camera cannot find the game. Play on by tap until it does.");
  const underWay = match && match.view.phase !== "over";
  return [
    paused &&
      underWay &&
      notice(
        paused,
        button("Go on with the game", () => send("/api/setting-up/end"), { class: "primary" }),
      ),
    ...lines.map((line) => notice(line)),
    leftOvers().length > 0 && notice(leftOvers().join(" "), button("OK", dismissLeftOvers)),
    underWay && "board" in match && !onTv && !paused && vulkarNotice(vulkar),
    match?.map_fits === false &&
      table.calibrated &&
      !paused &&
      underWay &&
      notice(
        "This game began on another map, so the camera sees only falls.",
        button("Use the new map", () => revise("/api/remap")),
      ),
  ];
}
