// While the camera does the work the page is a scoreboard. A touch brings the buttons out for a while.
import { byId } from "../lib/dom.js";
import { redraw } from "./live.js";
import { onTv } from "./tv.js";

const OUT_FOR = 15_000; // milliseconds after the last touch

let [touched, timer] = [false, 0];

export function isFolded() {
  return document.body.classList.contains("folded");
}

/** @param {boolean} watched the camera sees all that an ordinary turn brings */
export function fold(watched) {
  document.body.classList.toggle("folded", onTv || (watched && !touched));
}

function putAway() {
  if (document.querySelector(".veil, .mending")) return unfold();
  touched = false;
  redraw();
}

export function unfold() {
  touched = true;
  clearTimeout(timer);
  timer = setTimeout(putAway, OUT_FOR);
  if (isFolded()) redraw();
}

export function unfoldOnTouch() {
  // Answering a question, or any other button that is out already, leaves the page as it is.
  byId("table").addEventListener("click", (event) => {
    const onControl = event.composedPath().some((node) => node instanceof Element && node.matches("button, .asked"));
    if (!onControl && !event.defaultPrevented) unfold();
  });
  document.addEventListener("pointerdown", () => touched && unfold(), { passive: true });
}
