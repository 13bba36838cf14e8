// A replay in slow motion, in a sheet. It is single JPEGs, so no browser needs a video codec.

import { ask } from "../lib/api.js";
import { button, el, fill, sheet } from "../lib/dom.js";

const SPEEDS = /** @type {const} */ ([
  ["Slower", 1 / 8],
  ["Slow", 1 / 3],
  ["Real speed", 1],
]);
const LONGEST_GAP = 0.4; // seconds; where the camera stalled, the replay does not
const AHEAD = 4; // pictures on their way; a browser has six connections, and the page needs some

document.head.append(el("link", { rel: "stylesheet", href: "/static/game/replay.css" }));

/** Fetches pictures a little ahead. They are kept compressed, since a tablet cannot hold them all decoded. */
class Pictures {
  /**
   * @param {string} address
   * @param {number} count
   */
  constructor(address, count) {
    this.address = address;
    this.count = count;
    /** @type {Map<number, Promise<Blob | null>>} */
    this.fetched = new Map();
  }

  /** @param {number} index */
  get(index) {
    for (let next = index; next < Math.min(index + AHEAD, this.count); next += 1) {
      if (!this.fetched.has(next)) this.fetched.set(next, this.fetch(next));
    }
    return this.fetched.get(index);
  }

  /** @param {number} index */
  async fetch(index) {
    const response = await fetch(`${this.address}/${index}.jpg`).catch(() => null);
    const picture = response?.ok ? await response.blob().catch(() => null) : null;
    if (!picture) this.fetched.delete(index);
    return picture;
  }
}

/**
 * @param {HTMLElement} body
 * @param {string} address
 * @param {number[]} times
 * @param {boolean} controlled
 */
function player(body, address, times, controlled) {
  const pictures = new Pictures(address, times.length);
  const last = times.length - 1;
  const canvas = el("canvas", { role: "img", "aria-label": "The replay" });
  const note = el("p", { class: "warning", role: "status", hidden: true }, "A picture could not be fetched.");
  const scrubber = el("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Moment" });
  const speeds = el("div", { class: "row" });
  let [wanted, playing, busy, speed] = [0, false, false, SPEEDS[1][1]];
  let timer = 0;

  /** @param {number} index */
  async function draw(index) {
    const picture = await pictures.get(index);
    note.hidden = Boolean(picture);
    if (!picture) return;
    const image = el("img", { src: URL.createObjectURL(picture) });
    await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
    if (image.naturalWidth) {
      Object.assign(canvas, { width: image.naturalWidth, height: image.naturalHeight });
      canvas.getContext("2d")?.drawImage(image, 0, 0);
      canvas.dataset.frame = String(index);
    }
    URL.revokeObjectURL(image.src);
  }

  /**
   * Draws one picture at a time, so a fast finger skips pictures and a slow network only slows the replay.
   * @param {number} index
   */
  async function seek(index) {
    clearTimeout(timer);
    wanted = index;
    scrubber.value = String(index);
    if (busy) return;
    busy = true;
    const began = performance.now();
    await draw(index);
    busy = false;
    if (!body.isConnected) return;
    if (wanted !== index) seek(wanted);
    else if (playing && index < last) {
      const gap = (1000 * Math.min(times[index + 1] - times[index], LONGEST_GAP)) / speed;
      timer = setTimeout(() => seek(index + 1), gap - (performance.now() - began));
    }
  }

  /** @param {number} from */
  function play(from) {
    playing = true;
    seek(from);
  }

  function showSpeeds() {
    const pick = (/** @type {number} */ chosen) => {
      speed = chosen;
      showSpeeds();
      play(wanted < last ? wanted : 0);
    };
    fill(
      speeds,
      SPEEDS.map(([name, share]) => button(name, () => pick(share), { "aria-pressed": share === speed })),
    );
  }

  scrubber.addEventListener("input", () => {
    playing = false;
    seek(Number(scrubber.value));
  });
  const again = button("↺ Again", () => play(0), { class: "primary" });
  fill(body, canvas, note, controlled && [scrubber, el("div", { class: "row controls" }, speeds, again)]);
  showSpeeds();
  play(0);
}

/**
 * @param {string} id
 * @param {boolean} controlled
 */
function screen(id, controlled) {
  const address = `/api/replays/${encodeURIComponent(id)}`;
  const body = el("div", { class: "stack" }, el("p", { class: "dim" }, "Rewinding…"));
  ask(address).then(
    ({ times }) => player(body, address, times, controlled),
    (/** @type {Error} */ error) => fill(body, el("p", { class: "warning" }, error.message)),
  );
  return body;
}

/**
 * @param {string} id
 * @param {string} title
 */
export function showReplay(id, title) {
  sheet(title, screen(id, true)).classList.add("replay");
}

/**
 * Plays once, as part of the page.
 * @param {string} id
 * @param {string} title
 */
export function replayInPlace(id, title) {
  const again = button("Replay", () => showReplay(id, title));
  const caption = el("figcaption", { class: "row" }, el("span", {}, title), again);
  return el("figure", { class: "best" }, caption, screen(id, false));
}
