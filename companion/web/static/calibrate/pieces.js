// Showing pieces to the camera: a photo, then a tap and a colour for each piece in it.

import { button, el, fill, toast } from "../lib/dom.js";
import { askForPhoto } from "./camera.js";
import { draft, nextStep, replace, send, waitFor } from "./draft.js";
import { nearest } from "./geometry.js";
import { handle, palette, ring } from "./marks.js";
import { saveAndGo } from "./saving.js";
import { Stage } from "./stage.js";

/**
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./types.js").Screen} Screen
 * @typedef {import("./types.js").Subject} Subject
 */

const WORDS = {
  standing: ["Show the figures", "Stand every figure on the trail, well apart.", "Tap the middle of each figure."],
  fallen: ["Show them fallen", "Lay the figures down on the island, well apart.", "Tap the middle of each figure."],
  treasures: ["Show the treasures", "Put the treasures face up on their slabs.", "Tap one treasure of each colour."],
};
const FACE_DOWN = ["Show the treasures", "Put the treasures face down on their slabs.", "Tap one."];

/** @param {Subject} shows */
function faceDown(shows) {
  return shows === "treasures" && draft.treasures.length === 1;
}

/** @param {Subject} shows */
function wordsFor(shows) {
  return faceDown(shows) ? FACE_DOWN : WORDS[shows];
}

/** @param {Subject} shows */
function shotsOf(shows) {
  return [...draft.shots.keys()].filter((index) => draft.shots[index].shows === shows);
}

/**
 * @param {Screen} screen
 * @param {Subject} shows
 */
export function piecesStep(screen, shows) {
  const early = !draft.outline.length ? "board" : shows !== "standing" && !draft.figures.length && "figures";
  if (early) {
    toast(early === "board" ? "First photograph the board, and mark its corners." : "First show the figures standing.");
    return screen.go(early);
  }
  const last = shotsOf(shows).pop();
  return last === undefined ? photograph(screen, shows) : tapPieces(screen, last);
}

/**
 * @param {Screen} screen
 * @param {Subject} shows
 */
function photograph(screen, shows) {
  const take = async () => {
    if (await waitFor("Looking…", send("pieces", { shows, propose: true }))) tapPieces(screen, draft.shots.length - 1);
  };
  askForPhoto(
    screen,
    wordsFor(shows),
    take,
    shotsOf(shows).length > 0 && button("Back", () => piecesStep(screen, shows)),
  );
}

/**
 * @param {Screen} screen
 * @param {number} shot
 */
function tapPieces(screen, shot) {
  const { photo, shows } = draft.shots[shot];
  const stage = new Stage(fill(screen.pictures)).showPhoto(photo, draft.outline);
  const colours = { standing: draft.colours, fallen: draft.figures, treasures: draft.treasures }[shows];
  let taps = draft.shots[shot].taps;
  /** @type {import("./types.js").Tap | undefined} the one whose colour is being asked */
  let asking;

  const store = (/** @type {typeof taps} */ changed) => {
    [taps, asking] = [changed, undefined];
    replace("taps", { shot, taps }).catch((error) => {
      toast(error);
      taps = draft.shots[shot]?.taps ?? [];
      show();
    });
    show();
  };
  const name = (/** @type {string} */ colour) => {
    const others = taps.filter((tap) => tap !== asking && (shows === "treasures" || tap.name !== colour));
    if (asking) store([...others, { name: colour, at: asking.at }]);
  };
  const remove = async () => {
    if (await waitFor("Removing…", replace("taps", { shot, taps: null }))) piecesStep(screen, shows);
  };
  // Treasures lie closer together than a finger is wide.
  const under = (/** @type {Point} */ at) =>
    nearest(taps, (tap) => tap.at, at, stage.reach * (shows === "treasures" ? 0.4 : 0.9));

  stage.marks = (pixel) => [
    taps.map((tap) => ring(tap.at, pixel, tap.name, tap.name)),
    asking ? [handle(asking.at, pixel)] : [],
  ];
  stage.ontap = (at) => {
    if (faceDown(shows) && stage.holds(at)) return store([{ name: colours[0], at }]);
    asking = stage.holds(at) ? (under(at) ?? { name: "", at }) : undefined;
    return show();
  };
  stage.ongrab = (at) => {
    const held = under(at);
    if (!held) return undefined;
    const before = held.at;
    const move = (/** @type {Point} */ to) => {
      if (stage.holds(to)) held.at = to;
      stage.draw();
    };
    return { move, end: () => store(taps), cancel: () => move(before) };
  };

  function show() {
    const named = taps.length > 0 && shows !== "treasures";
    stage.say(
      asking
        ? "Which colour is it?"
        : named
          ? "Tap a ring to change it, or a figure that has none."
          : wordsFor(shows)[2],
    );
    stage.draw();
    if (asking) {
      const forget = button("Nothing there", () => store(taps.filter((tap) => tap !== asking)));
      const painted =
        shows === "standing" && el("p", { class: "dim" }, "For a painted figure, pick any colour to call it by.");
      return fill(screen.panel, el("h2", {}, "Which colour?"), palette(colours, name, asking.name), painted, forget);
    }
    const photos = shotsOf(shows).map((index, place) =>
      button(`Photo ${place + 1}`, () => tapPieces(screen, index), { "aria-pressed": index === shot }),
    );
    return fill(
      screen.panel,
      el(
        "h2",
        {},
        shows === "treasures"
          ? faceDown(shows)
            ? "Tap a treasure"
            : "Tap the treasures"
          : named
            ? "Are these the figures?"
            : "Tap the figures",
      ),
      el("p", { class: "dim" }, taps.length ? taps.map((tap) => tap.name).join(", ") : "Pinch to zoom in."),
      el(
        "div",
        { class: "choices" },
        photos.length > 1 ? photos : [],
        button("Another photo", () => photograph(screen, shows)),
        button("Remove this photo", remove),
      ),
      button("Next", () => saveAndGo(screen, shows === "standing" || draft.answered ? nextStep() : "try"), {
        class: "primary next",
        disabled: !taps.length,
      }),
    );
  }
  show();
}
