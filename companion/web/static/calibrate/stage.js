// A picture that can be pinched and panned, with marks drawn over it in the picture's own pixels.

import { keepFresh } from "../lib/api.js";
import { button, el, fill, svg } from "../lib/dom.js";
import { address, draft, photoAddress } from "./draft.js";
import { bounds, midway } from "./geometry.js";
import { listen } from "./gestures.js";

/**
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./gestures.js").Drag} Drag
 */

const FINGER = 24; // screen pixels from a fingertip's middle to its edge

export class Stage {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    /** @type {(pixel: number) => (SVGElement | SVGElement[])[]} given the size of a screen pixel */
    this.marks = () => [];
    /** @type {(at: Point) => void} */
    this.ontap = () => {};
    /** @type {(at: Point) => Drag | undefined} */
    this.ongrab = () => undefined;
    /** @type {Point} */
    this.size = [1, 1];
    /** @type {Point[]} what is shown until someone zooms */
    this.subject = [];
    /** @type {Point} */
    this.origin = [0, 0];
    this.scale = 1;
    this.zoomed = false;
    this.frame = 0;
    this.image = el("img", { alt: "", draggable: "false" });
    this.layer = svg("g");
    this.surface = el("div", { class: "surface" }, this.image, svg("svg", {}, this.layer));
    this.caption = el("p", { class: "caption", "aria-live": "polite" });
    const zoom = (/** @type {number} */ by) => this.shift(this.middle, this.middle, by);
    const buttons = el(
      "div",
      { class: "zoom" },
      button("+", () => zoom(1.6), { "aria-label": "Zoom in", "data-repeats": true }),
      button("−", () => zoom(1 / 1.6), { "aria-label": "Zoom out", "data-repeats": true }),
    );
    this.element = el("div", { class: "stage" }, el("div", { class: "over" }, this.caption, buttons), this.surface);
    parent.append(this.element);
    listen(this.surface, {
      tap: (at) => this.ontap(this.toPicture(at)),
      grab: (at) => {
        const drag = this.ongrab(this.toPicture(at));
        return drag && { ...drag, move: (to) => drag.move(this.toPicture(to)) };
      },
      shift: (from, to, by) => this.shift(from, to, by),
    });
    new ResizeObserver(() => this.zoomed || this.fit()).observe(this.surface);
  }

  /** A fingertip's radius, in the picture's pixels. */
  get reach() {
    return FINGER / this.scale;
  }

  /** @returns {Point} */
  get middle() {
    return [this.surface.clientWidth / 2, this.surface.clientHeight / 2];
  }

  /**
   * @param {import("./types.js").Photo | null} photo
   * @param {Point[]} subject
   */
  showPhoto(photo, subject = []) {
    if (photo) this.image.src = photoAddress(photo);
    [this.size, this.subject] = [photo?.size ?? draft.sheet, subject];
    this.fit();
    return this;
  }

  showLive() {
    this.image.addEventListener("load", () => {
      const { naturalWidth, naturalHeight } = this.image;
      if (naturalWidth === this.size[0] && naturalHeight === this.size[1]) return;
      this.size = [naturalWidth, naturalHeight];
      this.fit();
    });
    keepFresh(this.image, address("preview.jpg"), 200);
    return this;
  }

  /**
   * Puts a few words above the picture, where people are looking.
   * @param {string} words
   * @param {"" | "good" | "bad"} mood
   */
  say(words, mood = "") {
    if (this.caption.textContent !== words) this.caption.textContent = words;
    this.caption.className = `caption ${mood}`;
  }

  fit(points = this.subject, margin = 0.04) {
    const [low, high] = bounds(points.length ? points : [[0, 0], this.size]);
    const least = Math.max(...this.size) / 5;
    const room = (/** @type {number} */ axis) => Math.max(high[axis] - low[axis], least) * (1 + 2 * margin);
    const [[x, y], [across, down]] = [midway(low, high), this.middle];
    this.scale = Math.min((2 * across) / room(0), (2 * down) / room(1)) || 1;
    this.origin = [across - x * this.scale, down - y * this.scale];
    this.zoomed = points !== this.subject;
    this.draw();
  }

  /**
   * Zooms about one point of the screen, and carries it to another. The picture cannot be lost off the edge.
   * @param {Point} from
   * @param {Point} to
   * @param {number} by
   */
  shift(from, to, by) {
    const whole = 2 * Math.min(this.middle[0] / this.size[0], this.middle[1] / this.size[1]);
    const scale = Math.min(Math.max(this.scale * by, 0.7 * whole), 14 * whole);
    const moved = (/** @type {number} */ axis) => {
      const wanted = to[axis] - ((from[axis] - this.origin[axis]) * scale) / this.scale;
      return Math.min(Math.max(wanted, this.middle[axis] - this.size[axis] * scale), this.middle[axis]);
    };
    [this.origin, this.scale, this.zoomed] = [[moved(0), moved(1)], scale, true];
    this.draw();
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toPicture(point) {
    const [x, y] = point.map((along, axis) => Math.round((10 * (along - this.origin[axis])) / this.scale) / 10);
    return [x, y];
  }

  /** @param {Point} point */
  holds(point) {
    return point.every((along, axis) => along >= 0 && along < this.size[axis]);
  }

  draw() {
    const [[x, y], scale] = [this.origin, this.scale];
    Object.assign(this.image.style, {
      width: `${this.size[0]}px`,
      height: `${this.size[1]}px`,
      transform: `translate(${x}px, ${y}px) scale(${scale})`,
    });
    this.layer.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => fill(this.layer, ...this.marks(1 / this.scale)));
  }
}
