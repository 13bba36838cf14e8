// Marking something four-cornered in a picture: by four taps, or by one drag across it.

import { ask } from "../lib/api.js";
import { button } from "../lib/dom.js";
import { address, replace } from "./draft.js";
import { nearest } from "./geometry.js";
import { handle, shape } from "./marks.js";

/**
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./stage.js").Stage} Stage
 */

/**
 * Lets four corners be tapped, and then dragged.
 * @param {Stage} stage
 * @param {Point[]} corners changed in place
 * @param {() => void} changed
 */
export function tapCorners(stage, corners, changed) {
  stage.marks = (pixel) => [shape(corners, "outline"), corners.map((corner) => handle(corner, pixel))];
  const near = (/** @type {Point} */ at, /** @type {number} */ reach) =>
    nearest([...corners.keys()], (index) => corners[index], at, reach);
  stage.ontap = (at) => {
    corners[corners.length < 4 ? corners.length : (near(at, Number.POSITIVE_INFINITY) ?? 0)] = at;
    stage.draw();
    changed();
  };
  stage.ongrab = (at) => {
    const index = near(at, 1.5 * stage.reach);
    if (index === undefined) return undefined;
    const before = corners[index];
    const move = (/** @type {Point} */ to) => {
      corners[index] = to;
      stage.draw();
    };
    return { move, end: changed, cancel: () => move(before) };
  };
  stage.draw();
}

/**
 * As `tapCorners`, and a drag from anywhere else draws a box. What strays off the picture is brought back to its edge.
 * @param {Stage} stage
 * @param {Point[]} corners changed in place
 * @param {() => void} changed
 */
export function markArea(stage, corners, changed) {
  const set = (/** @type {Point[]} */ points) => {
    corners.splice(0, 4, ...points);
    stage.draw();
  };
  const end = () => {
    const within = (/** @type {number} */ along, /** @type {number} */ most) => Math.min(Math.max(along, 0), most);
    set(corners.map(([x, y]) => [within(x, stage.size[0]), within(y, stage.size[1])]));
    changed();
  };
  tapCorners(stage, corners, end);
  const grabCorner = stage.ongrab;
  stage.ongrab = (from) => {
    const before = [...corners];
    const move = (/** @type {Point} */ to) => set([from, [to[0], from[1]], to, [from[0], to[1]]]);
    return grabCorner(from) ?? { move, end, cancel: () => set(before) };
  };
}

/**
 * Shows the corners as they are, and gives a button that clears them.
 * @param {Stage} stage
 * @param {Point[]} corners changed in place
 * @param {(stored: null) => unknown} review
 */
function startAgain(stage, corners, review) {
  review(null);
  return button("Start again", () => {
    corners.length = 0;
    stage.draw();
    review(null);
  });
}

/**
 * Asks for the corners of a board or a card, stores them, and says what they show to be wrong with the view.
 * @param {Stage} stage
 * @param {Point[]} known
 * @param {object} how
 * @param {string} how.what
 * @param {string} how.store where the corners are sent
 * @param {string} how.advice where advice is asked for
 * @param {HTMLButtonElement} how.next enabled while the corners are good
 * @param {(whole: boolean) => unknown} how.shown told of each change, and whether there are four corners
 */
export function reviewCorners(stage, known, { what, store, advice, next, shown }) {
  const corners = [...known];
  const review = async (/** @type {Promise<unknown> | null} */ stored) => {
    const left = 4 - corners.length;
    next.disabled = true;
    if (left) {
      shown(false);
      return stage.say(left === 4 ? `Tap a corner of the ${what}.` : `${left} more.`);
    }
    try {
      await Promise.resolve(stored).finally(() => shown(true));
      next.disabled = false;
      const words = (await ask(address(advice))).advice.join(" ");
      stage.say(words || "The view is good.", words ? "bad" : "good");
    } catch (error) {
      stage.say(error instanceof Error ? error.message : "", "bad");
    }
  };
  tapCorners(stage, corners, () => review(corners.length === 4 ? replace(store, { corners: [...corners] }) : null));
  return startAgain(stage, corners, review);
}

/**
 * Asks for an area that may be out of view, and stores each change of it.
 * @param {Stage} stage
 * @param {Point[]} known
 * @param {object} how
 * @param {string} how.what
 * @param {(corners: Point[]) => Promise<unknown>} how.store
 * @param {HTMLButtonElement} how.next enabled while the area is good
 */
export function reviewArea(stage, known, { what, store, next }) {
  const corners = [...known];
  const review = async (/** @type {Promise<unknown> | null} */ stored) => {
    const left = 4 - corners.length;
    next.disabled = true;
    if (left) return stage.say(left === 4 ? `Drag across the ${what}, or tap its corners.` : `${left} more.`);
    try {
      await stored;
      next.disabled = false;
      stage.say("Drag a corner to move it.", "good");
    } catch (error) {
      stage.say(error instanceof Error ? error.message : "", "bad");
    }
  };
  markArea(stage, corners, () => review(corners.length === 4 ? store([...corners]) : null));
  return startAgain(stage, corners, review);
}
