// Fitting a map from another picture by hand: the same few spaces are tapped in both.

import { button, el, fill } from "../lib/dom.js";
import { draft, replace, send, waitFor } from "./draft.js";
import { distance, nearest } from "./geometry.js";
import { drawMap } from "./mapart.js";
import { handle } from "./marks.js";
import { Stage } from "./stage.js";

/** @typedef {import("./types.js").Point} Point */

const FEWEST = 4;
const LANDMARKS = ["start", "altar", "summit", "dock", "helipad"];

/**
 * What to call a space that anyone can find on their own board.
 * @param {import("./types.js").Space} space
 */
function landmark({ cave, marks }) {
  const mark = marks.find((each) => LANDMARKS.includes(each));
  return !marks.includes("doubtful") && (cave ? `cave ${cave}` : mark && `the ${mark}`);
}

/**
 * The spaces towards the map's four corners, and after those whichever is furthest from any that is matched.
 * @param {Point[]} spaces
 * @param {Point[]} matched
 */
function suggestion(spaces, matched) {
  const [across, down] =
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ][matched.length] ?? [];
  const merit = (/** @type {Point} */ at) =>
    across ? across * at[0] + down * at[1] : Math.min(...matched.map((other) => distance(at, other)));
  return spaces.filter((at) => !matched.includes(at)).sort((a, b) => merit(b) - merit(a))[0] ?? spaces[0];
}

/**
 * @param {import("./types.js").Screen} screen
 * @param {NonNullable<import("./types.js").Draft["loose"]>} loose
 */
export function landmarksStep({ pictures, panel, go }, loose) {
  const all = Object.values(loose.board.spaces);
  const spaces = all.map((space) => space.at);
  // With no photo of the map to compare, only spaces with a name can be found.
  const names = new Map(loose.photo ? [] : all.filter(landmark).map((space) => [space.at, landmark(space)]));
  const theirs = new Stage(pictures).showPhoto(loose.photo, spaces);
  const ours = new Stage(pictures).showPhoto(draft.photo, draft.outline);
  /** @type {[Point, Point][]} */
  const pairs = [];
  let wanted = spaces[0];

  const thenMap = async (/** @type {Promise<unknown>} */ work) => (await waitFor("Fitting…", work)) && go("map");
  const undo = button("Undo", () => moveOn(pairs.pop()?.[0]));
  const fit = button("Fit the map", () => thenMap(replace("map/landmarks", { pairs })), { class: "primary next" });
  const numbered = (/** @type {number} */ side, /** @type {number} */ pixel) =>
    pairs.map((pair, index) => handle(pair[side], pixel, `${index + 1}`));

  /** @param {Point} [space] */
  function moveOn(space) {
    wanted =
      space ??
      suggestion(
        names.size > pairs.length ? [...names.keys()] : spaces,
        pairs.map((pair) => pair[0]),
      );
    [undo.disabled, fit.disabled] = [!pairs.length, pairs.length < FEWEST];
    theirs.say("The map. Tap to pick another space.");
    const ask = `Tap ${names.get(wanted) ?? "the glowing space"} here.`;
    ours.say(pairs.length < FEWEST ? ask : `That is enough. More fit the hills better. ${ask}`);
    theirs.draw();
    ours.draw();
  }

  theirs.marks = (pixel) => {
    const next = handle(wanted, pixel);
    next.classList.add("wanted");
    return [drawMap(loose.board, pixel), numbered(0, pixel), next];
  };
  ours.marks = (pixel) => numbered(1, pixel);
  theirs.ontap = (at) => moveOn(nearest(spaces, (space) => space, at));
  ours.ontap = (at) => {
    pairs.push([wanted, at]);
    moveOn();
  };
  moveOn();
  const drop = button("Drop this map", () => thenMap(send("map/drop-loose")));
  fill(
    panel,
    el("h2", {}, "Match four spaces"),
    el("p", { class: "dim" }, "This map was drawn on another picture. Find its spaces on your board."),
    el("div", { class: "choices" }, undo, drop),
    fit,
  );
}
