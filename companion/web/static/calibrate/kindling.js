// Showing the camera one of each Tinderblox piece, and then the three starting logs.

import { button, el, fill, toast } from "../lib/dom.js";
import { askForPhoto } from "./camera.js";
import { markedCampfire } from "./card.js";
import { draft, replace, send, waitFor } from "./draft.js";
import { nearest } from "./geometry.js";
import { dot, ring, shape } from "./marks.js";
import { saveAndGo } from "./saving.js";
import { Stage } from "./stage.js";

/**
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./types.js").Screen} Screen
 * @typedef {import("./types.js").Campfire} Campfire
 */

/** @type {Record<string, { words: string, colour: string }>} */
const PIECES = {
  log: { words: "log", colour: "brown" },
  red: { words: "red cube", colour: "red" },
  yellow: { words: "yellow cube", colour: "yellow" },
  rain: { words: "rain cube", colour: "sky" },
};

/** @param {Record<string, Point>} taps */
function enough(taps) {
  return Object.keys(PIECES).every((kind) => taps[kind] || kind === "rain");
}

/** @param {Screen} screen */
export function kindlingStep(screen) {
  const fire = markedCampfire(screen);
  if (fire) (fire.pieces ? tapPieces : photograph)(screen, fire);
}

/**
 * @param {Stage} stage
 * @param {Campfire} fire
 */
function showCard(stage, fire) {
  stage.marks = () => [shape(fire.card, "outline")];
  stage.say("Keep the card inside its lines.");
}

/**
 * @param {Screen} screen
 * @param {Campfire} fire
 */
function photograph(screen, fire) {
  const take = async () => {
    if (await waitFor("Looking…", send("campfire/pieces"))) screen.go("pieces");
  };
  const what = "Lay a log, a red cube and a yellow cube on the card, well apart. For Storm, add a rain cube.";
  const back = Boolean(fire.pieces) && button("Keep the old photo", () => screen.go("pieces"));
  showCard(askForPhoto(screen, ["Show one of each piece", what], take, back), fire);
}

/**
 * @param {Screen} screen
 * @param {Campfire} fire
 */
function tapPieces(screen, fire) {
  const stage = new Stage(screen.pictures).showPhoto(fire.pieces, fire.card);
  let taps = fire.taps;
  const untapped = () => Object.keys(PIECES).find((kind) => !taps[kind]);
  let asking = untapped();

  const store = (/** @type {typeof taps} */ changed) => {
    taps = changed;
    replace("campfire/taps", { taps }).catch((error) => {
      toast(error);
      taps = draft.campfire?.taps ?? {};
      show(untapped());
    });
    show(untapped());
  };
  stage.marks = (pixel) => Object.entries(taps).map(([kind, at]) => ring(at, pixel, PIECES[kind].colour, kind));
  stage.ontap = (at) => {
    const kind = asking ?? nearest(Object.keys(taps), (each) => taps[each], at);
    if (kind) store({ ...taps, [kind]: at });
  };

  /** @param {string | undefined} kind the piece that the next tap is on */
  function show(kind) {
    asking = kind;
    const optional = kind === "rain" ? ", if there is one" : "";
    stage.say(kind ? `Tap the middle of the ${PIECES[kind].words}${optional}.` : "That is all.", kind ? "" : "good");
    stage.draw();
    const tiles = Object.entries(PIECES).map(([each, { words, colour }]) =>
      button([dot(colour), words], () => show(each), { "aria-pressed": each === kind, class: taps[each] && "done" }),
    );
    const { rain, ...dry } = taps;
    fill(
      screen.panel,
      el("h2", {}, "Tap the pieces"),
      el("div", { class: "tiles" }, tiles),
      el(
        "div",
        { class: "choices" },
        rain && button("No rain cube", () => store(dry)),
        button("New photo", () => photograph(screen, fire)),
      ),
      button("Next", () => screen.go("logs"), { class: "primary next", disabled: !enough(taps) }),
    );
  }
  show(asking);
}

/** @param {Screen} screen */
export function logsStep(screen) {
  const fire = markedCampfire(screen);
  if (!fire) return;
  const take = async () => {
    if (await waitFor("Looking…", send("campfire/start"))) saveAndGo(screen);
  };
  const what = "Clear the card, and lay three logs as it shows.";
  const keep = Boolean(fire.start) && button("Keep the old photo", () => saveAndGo(screen));
  showCard(askForPhoto(screen, ["Lay the starting logs", what], take, keep), fire);
}
