// Turns fingers, or a mouse, into taps, drags and pinches.

import { distance, midway } from "./geometry.js";

/**
 * @typedef {import("./types.js").Point} Point
 * @typedef {{ move: (at: Point) => void, end: () => void, cancel: () => void }} Drag
 */

const WOBBLE = 9; // how far a finger slides during what its owner means as a tap

/**
 * Points are in pixels from the element's top left. A drag that `grab` does not want pans the picture.
 * @param {HTMLElement} element
 * @param {object} on
 * @param {(at: Point) => void} on.tap
 * @param {(at: Point) => Drag | undefined} on.grab
 * @param {(from: Point, to: Point, zoom: number) => void} on.shift
 */
export function listen(element, { tap, grab, shift }) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {Drag | undefined} */
  let drag;
  let tapping = false;

  /** @returns {Point} */
  const place = (/** @type {MouseEvent} */ event) => {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 0) return;
    // A finger whose lifting was missed, as when the tablet sleeps, must not turn the next tap into a pinch.
    if (event.isPrimary) fingers.clear();
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, place(event));
    drag?.cancel();
    drag = undefined;
    tapping = fingers.size === 1;
  });

  element.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), place(event)];
    if (!from || (tapping && distance(from, to) < WOBBLE)) return;
    if (tapping) drag = grab(from);
    tapping = false;
    fingers.set(event.pointerId, to);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (drag) drag.move(to);
    else if (other) shift(midway(from, other), midway(to, other), distance(to, other) / (distance(from, other) || 1));
    else shift(from, to, 1);
  });

  const lift = (/** @type {PointerEvent} */ event) => {
    const at = fingers.get(event.pointerId);
    if (!at) return;
    fingers.delete(event.pointerId);
    if (event.type === "pointercancel") drag?.cancel();
    else if (drag) drag.end();
    else if (tapping) tap(at);
    [drag, tapping] = [undefined, false];
  };
  element.addEventListener("pointerup", lift);
  element.addEventListener("pointercancel", lift);

  const wheel = (/** @type {WheelEvent} */ event) => shift(place(event), place(event), 1.002 ** -event.deltaY);
  element.addEventListener("wheel", wheel, { passive: false });
  // Safari does not always honour touch-action. Stopping the touch also stops the click that would follow a tap,
  // and land on whatever the tap had just put under the finger.
  for (const type of ["touchstart", "touchmove", "gesturestart", "wheel"]) {
    element.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
}
