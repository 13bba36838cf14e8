// A replay's video, zoomed to where it happened.
import { el } from "../lib/dom.js";

/** @import { Replay } from "./types.js" */

export const SLOW = 1 / 3;
const [BEFORE, AFTER] = [1.1, 0.9]; // seconds round the moment itself
const STILL_FOR = 2500; // milliseconds

document.head.append(el("link", { rel: "stylesheet", href: new URL("replay.css", import.meta.url).href }));

/** @param {Replay} replay */
export function addressOf({ id }) {
  return `/api/replays/${encodeURIComponent(id)}/clip.mp4`;
}

/** @param {Replay} replay */
export function clip(replay) {
  const video = el("video", { src: addressOf(replay), playsinline: true, preload: "auto", "aria-label": replay.title });
  video.muted = true; // a browser starts only a muted video by itself
  video.defaultPlaybackRate = video.playbackRate = SLOW;
  const zoom = (/** @type {boolean} */ close) => {
    const [x, y, share] = (close && replay.focus) || [0.5, 0.5, 1];
    const shift = (/** @type {number} */ at) => `${100 * (0.5 - Math.min(Math.max(at, share / 2), 1 - share / 2))}%`;
    video.style.transform = `scale(${1 / share}) translate(${shift(x)}, ${shift(y)})`;
  };
  // The window has the video's shape, so that shares of the picture are shares of the element.
  const pane = el("div", {}, video);
  const frame = el("div", { class: "clip" }, pane);
  const fit = () => {
    const scale = Math.min(frame.clientWidth / video.videoWidth, frame.clientHeight / video.videoHeight);
    if (video.videoWidth)
      pane.style.cssText = `width: ${scale * video.videoWidth}px; height: ${scale * video.videoHeight}px`;
  };
  video.addEventListener("loadedmetadata", fit);
  new ResizeObserver(fit).observe(frame);
  return { frame, video, zoom };
}

/**
 * Plays the seconds that matter, once. With reduced motion it is a still of the outcome.
 * @param {Replay} replay
 * @param {() => void} onEnd called once, also if it cannot be played
 */
export function closeUp(replay, onEnd) {
  const { frame, video, zoom } = clip(replay);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let ended = false;
  const end = () => {
    video.pause();
    if (!ended) onEnd();
    ended = true;
  };
  video.onloadedmetadata = () => {
    const moment = replay.moment ?? video.duration / 2;
    const [from, to] = [Math.max(0, moment - BEFORE), Math.min(video.duration, moment + AFTER)];
    video.currentTime = still ? to : from;
    zoom(true);
    if (still) return void setTimeout(end, STILL_FOR);
    video.ontimeupdate = () => video.currentTime >= to && end();
    video.play().catch(end);
  };
  video.onended = () => still || end();
  video.onerror = end;
  frame.append(el("b", { class: "badge" }, still ? "Replay" : "Slow motion"));
  return frame;
}
