// Watching replays: one in a sheet with its controls, or a game's highlights one after another.
import { ask } from "../lib/api.js";
import { button, el, fill, sheet } from "../lib/dom.js";
import { addressOf, clip, closeUp, SLOW } from "./clip.js";
import { icon } from "./icons.js";

/** @import { Replay } from "./types.js" */

const SPEEDS = /** @type {const} */ ([
  ["Slower", 1 / 8],
  ["Slow", SLOW],
  ["Real speed", 1],
]);

/**
 * @param {string} label
 * @param {string} address
 */
function save(label, address) {
  return el("a", { class: "button", href: `${address}?download`, download: true }, label);
}

/** @param {Replay} replay */
export function showReplay(replay) {
  const { frame, video, zoom } = clip(replay);
  const note = el("p", { class: "dim", role: "status" }, "Rewinding…");
  const scrubber = el("input", { type: "range", min: 0, max: 1, step: "any", value: 0, "aria-label": "Moment" });
  const choices = el("div", { class: "row" });
  let close = !!replay.focus;

  const play = (fromTheStart = video.ended) => {
    if (fromTheStart) video.currentTime = 0;
    video.play().catch(() => {}); // Again starts it, where the browser wants a tap
  };
  const draw = () => {
    const speeds = SPEEDS.map(([name, rate]) => {
      const pick = () => {
        video.playbackRate = rate;
        draw();
        play();
      };
      return button(name, pick, { "aria-pressed": Math.abs(video.playbackRate - rate) < 0.01 });
    });
    const flip = () => {
      close = !close;
      draw();
    };
    zoom(close);
    fill(choices, speeds, replay.focus && button("Close up", flip, { "aria-pressed": close }));
  };
  video.onloadedmetadata = () => {
    note.hidden = true;
    play();
  };
  video.ontimeupdate = () => {
    if (!video.paused || video.ended) scrubber.value = String(video.currentTime / video.duration);
  };
  video.onerror = () => {
    // A video never tells why it was refused.
    const say = (/** @type {string} */ words) =>
      Object.assign(note, { textContent: words, className: "warning", hidden: false });
    ask(addressOf(replay)).catch((error) =>
      say(error.kind === "offline" ? "This replay cannot be played here." : error.message),
    );
  };
  scrubber.oninput = () => {
    video.pause();
    if (video.duration) video.currentTime = Number(scrubber.value) * video.duration;
  };
  draw();
  const again = button("↺ Again", () => play(true), { class: "primary" });
  const controls = el(
    "div",
    { class: "row controls" },
    choices,
    el("div", { class: "row" }, save("Save clip", addressOf(replay)), again),
  );
  sheet(replay.title, frame, note, scrubber, controls).classList.add("replay");
}

/**
 * Plays through once, as part of the page.
 * @param {number} match
 * @param {Replay[]} replays
 */
export function highlights(match, replays) {
  const [title, screen] = [el("span"), el("div", { class: "reel" })];
  const from = (/** @type {number} */ index) => {
    const replay = replays[index];
    const onward = () => shown.isConnected && index + 1 < replays.length && from(index + 1);
    const shown = closeUp(replay, onward);
    fill(title, replays.length > 1 && `${index + 1} of ${replays.length}: `, replay.title);
    fill(screen, shown);
  };
  from(0);
  const again = button(icon("play"), () => from(0), { "aria-label": "Play the highlights" });
  const caption = el("figcaption", { class: "row" }, title, again, save("Save reel", `/api/replays/reel/${match}.mp4`));
  return el("figure", { class: "best", "aria-label": "Highlights" }, caption, screen);
}
