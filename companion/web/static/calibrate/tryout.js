// The last step: save, and show live what the camera sees. Also the fallback for a board that it cannot find.

import { ask, post } from "../lib/api.js";
import { button, el, fill, svg } from "../lib/dom.js";
import { tapCorners } from "./corners.js";
import { address, draft, isCampfire, keepLooking, nextStep, waitFor } from "./draft.js";
import { placesAt, project } from "./geometry.js";
import { drawMap } from "./mapart.js";
import { dot, handle, pin, placeMarks, ring, shape } from "./marks.js";
import { alikeWarnings, forgetButton, saveAndGo } from "./saving.js";
import { Stage } from "./stage.js";

/**
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./types.js").Screen} Screen
 * @typedef {{ pose: string, sure: boolean, space: string | null, at: Point | null }} Sighting
 * @typedef {{ state: string, sure: boolean, height_mm: number, at: Point | null, card: Point[] }} Fire
 * @typedef {object} Live
 * @property {string} activity
 * @property {string} message
 * @property {Record<string, Sighting>} [figures]
 * @property {Record<string, string[]>} [slabs]
 * @property {number[] | null} [to_frame]
 * @property {Fire} [fire]
 */

/** @type {Record<string, [string, "" | "good" | "bad"]>} */
const DOING = {
  off: ["The camera is off.", "bad"],
  starting: ["Getting ready…", ""],
  preview: ["The camera is not watching this game.", ""],
  still: ["Move a figure, or knock one over.", "good"],
  moving: ["Something is moving…", ""],
  hand: ["A hand is in the way.", ""],
  lost: ["The board is not in sight.", "bad"],
};

const WATCHING = ["still", "moving", "hand"];

/** @type {typeof DOING} */
const BY_THE_FIRE = {
  still: ["Add a piece, or drop one on the card.", "good"],
  lost: ["The card is not in sight.", "bad"],
};

/** @param {Sighting} figure */
function poseWords({ pose, sure }) {
  return pose === "absent" ? "not seen" : `${pose}${sure ? "" : "?"}`;
}

/** @param {Fire} fire */
function fireWords({ state, sure }) {
  return `${state === "fallen" ? "Fallen" : "Standing"}${sure ? "" : "?"}`;
}

/** @param {Live} live */
function seenList({ figures = {}, fire }) {
  if (!fire) {
    return Object.entries(figures).map(([name, figure]) =>
      el("li", { class: figure.pose }, dot(name), el("b", {}, name), ` ${poseWords(figure)}`),
    );
  }
  const flame = el("img", { src: "/static/art/flame.svg", alt: "" });
  const height = el("span", {}, ` ${Math.round(fire.height_mm)} mm high`);
  return el("li", { class: `fire ${fire.state}` }, flame, el("b", {}, fireWords(fire)), height);
}

/**
 * @param {Stage} stage
 * @param {number} pixel
 */
function savedPlaces(stage, pixel) {
  return placeMarks(placesAt(draft.saved?.places, stage.size), draft.place_words, pixel);
}

/**
 * @param {Live} live
 * @param {number} pixel
 */
function seenMarks({ figures = {}, slabs = {}, to_frame, fire }, pixel) {
  if (fire) return [shape(fire.card, "outline"), fire.at ? [ring(fire.at, pixel, "red", fireWords(fire))] : []];
  const { board, outline = [] } = draft.saved ?? {};
  if (!to_frame) return [];
  const inFrame = (/** @type {Point} */ at) => project(to_frame, at);
  const taken = Object.values(figures).map((figure) => figure.space);
  return [
    shape(outline.map(inFrame), "outline"),
    Object.entries(board?.spaces ?? {}).map(([name, { at }]) =>
      pin(inFrame(at), pixel, "speck", svg("circle", { r: taken.includes(name) ? 9 : 5 })),
    ),
    Object.entries(board?.slabs ?? {})
      .filter(([name]) => slabs[name])
      .map(([name, at]) => pin(inFrame(at), pixel, "ring", svg("text", { y: -24 }, `◆ ${slabs[name].length}`))),
    Object.entries(figures).flatMap(([name, figure]) =>
      figure.at ? [ring(figure.at, pixel, name, poseWords(figure))] : [],
    ),
  ];
}

/**
 * @param {Stage} stage
 * @param {HTMLElement} list
 * @param {HTMLElement} turn the button that turns the camera to this game
 */
function watch(stage, list, turn) {
  keepLooking(list, 400, async () => {
    /** @type {Live} */
    const answer = await ask(address("live")).catch((error) => ({ message: error.message }));
    // What a camera saw before it failed, or lost the board, is not what is there now.
    const watching = WATCHING.includes(answer.activity);
    /** @type {Live} */
    const live = watching ? answer : { activity: answer.activity, message: answer.message };
    stage.surface.classList.toggle("stale", !answer.activity || ["fault", "off"].includes(answer.activity));
    const doing = (isCampfire() && BY_THE_FIRE[live.activity]) || DOING[live.activity];
    const [words, mood] = live.message ? [live.message, /** @type {const} */ ("bad")] : doing;
    turn.hidden = live.activity !== "preview";
    stage.say(words, mood);
    stage.marks = (pixel) => [savedPlaces(stage, pixel), ...seenMarks(live, pixel)];
    const { to_frame } = live;
    const found = to_frame && !draft.saved?.places;
    stage.subject = found ? (draft.saved?.outline ?? []).map((corner) => project(to_frame, corner)) : [];
    if (stage.zoomed) stage.draw();
    else stage.fit();
    fill(list, seenList(live));
  });
}

/** @param {Screen} screen */
export function tryStep(screen) {
  const { pictures, panel, go } = screen;
  const { saved, unsaved } = draft;
  const stage = new Stage(pictures);
  const list = el("ul", { class: "seen", "aria-label": isCampfire() ? "The fire" : "Figures" });
  const turn = button("Watch this game", () => waitFor("Turning…", post(address("watch"))), { hidden: true });
  const island = saved?.watched && !isCampfire();
  if (saved?.watched || saved?.places) stage.showLive().marks = (pixel) => savedPlaces(stage, pixel);
  else {
    const { photo, board } = saved ?? draft;
    stage.marks = (pixel) => (board ? drawMap(board, pixel) : []);
    stage.showPhoto(photo);
  }
  const kept = saved?.places ? "The piles are saved" : saved?.board && "The map is saved";
  const title = saved?.watched ? "Try it" : kept || "Nothing is saved yet";
  fill(
    panel,
    el("h2", {}, title),
    draft.notice && el("p", { class: "warning" }, draft.notice),
    saved && unsaved && el("p", { class: "warning" }, "Your latest changes are not saved."),
    draft.loose && el("p", { class: "warning" }, "A map is waiting to be fitted."),
    alikeWarnings().map((words) => el("p", { class: "warning" }, words)),
    list,
    saved?.places && el("p", { class: "dim" }, "Play the cards face up, inside the green lines."),
    el(
      "div",
      { class: "choices" },
      saved?.watched && turn,
      island && !draft.board && button("Add a map", () => go("map")),
      draft.board &&
        draft.faults.length > 0 &&
        button(`The map has ${draft.faults.length} to do`, () => go("edit"), { class: "warning" }),
      island && button("Point out the board", () => go("place")),
      unsaved && forgetButton(go),
    ),
    unsaved && button("Save", () => saveAndGo(screen), { class: "primary next" }),
    !unsaved &&
      saved &&
      el("a", { class: "button primary next", href: `/new?game=${draft.game}` }, `Play ${draft.title}`),
    !unsaved && !saved && button("Next", () => go(nextStep()), { class: "primary next" }),
  );
  if (saved?.watched) watch(stage, list, turn);
}

/** @param {Screen} screen */
export function placeStep({ pictures, panel, go }) {
  if (!draft.saved?.watched) return go("try");
  const { photo, outline } = draft.saved;
  const before = new Stage(pictures).showPhoto(photo);
  const now = new Stage(pictures).showLive();
  /** @type {Point[]} */
  const corners = [];
  const place = async () => {
    if (await waitFor("Looking…", post(address("place"), { corners }))) go("try");
  };
  const done = button("Done", place, { class: "primary next" });
  const prompt = () => {
    const next = outline.slice(corners.length, corners.length + 1);
    before.marks = (pixel) => [shape(outline, "outline"), next.map((at) => handle(at, pixel, `${corners.length + 1}`))];
    before.draw();
    before.say("As it was");
    now.say(next.length ? `Tap corner ${corners.length + 1} here.` : "");
    done.disabled = next.length > 0;
  };
  tapCorners(now, corners, prompt);
  prompt();
  return fill(
    panel,
    el("h2", {}, "Where is the board now?"),
    el("p", { class: "dim" }, "Tap each marked corner in the live picture."),
    el(
      "div",
      { class: "choices" },
      button("Start again", () => go("place")),
      button("Back", () => go("try")),
    ),
    done,
  );
}
