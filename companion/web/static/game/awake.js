// Keeps the screen on through turns that need no tap, or says which setting does.
import { button, byId, el, fill } from "../lib/dom.js";
import { prefer, prefers } from "../lib/preferences.js";

const SHORTEST_TIMEOUT = 14_000; // no tablet's screen goes off sooner after a touch
const ADVICE_SHOWS = 60_000; // it lies over the island, and nobody may come to tap it away
const REWIND_AT = 20; // seconds, of the video's 30

// The wake lock needs https. On plain http a playing video does the job, as long as it is on screen, has a sound
// track (this one is silent), is not muted and does not loop.
const lock = "wakeLock" in navigator ? navigator.wakeLock : null;
const video = el("video", { id: "vigil", playsinline: true, preload: "none", "aria-hidden": true, tabindex: -1 });
video.src = "/static/art/awake.mp4";
video.ontimeupdate = () => {
  if (video.currentTime > REWIND_AT) video.currentTime = 0;
};

/** @type {Promise<WakeLockSentinel | null> | null} */
let held = null;
let [playing, dismissed, touched] = [false, false, Date.now()];

/** The setting that keeps this kind of device awake. */
export function setting() {
  const agent = navigator.userAgent;
  // An iPad calls itself a Mac.
  if (/iPad|iPhone/.test(agent) || (/Macintosh/.test(agent) && navigator.maxTouchPoints > 1))
    return "open Settings, Display & Brightness, Auto-Lock, and choose Never";
  if (/Android/.test(agent)) return "open Settings, Display, Screen timeout, and choose the longest";
  return "switch off sleep in this device's display or power settings";
}

/** @param {string} cause */
function advise(cause) {
  if (dismissed) return;
  const dismiss = () => {
    dismissed = true;
    fill(byId("sleepy"));
  };
  const words = el("span", {}, `${cause} To keep it on, ${setting()}.`);
  fill(byId("sleepy"), el("p", { class: "notice row", role: "status" }, words, button("OK", dismiss)));
  setTimeout(() => fill(byId("sleepy")), ADVICE_SHOWS);
}

/** @param {boolean} inTap a browser starts a video with sound only during a tap */
function keepWatch(inTap) {
  const cannot = () => advise("This browser cannot keep the screen awake.");
  const wanted = playing && prefers("awake") && !document.hidden;
  const askForTap = (/** @type {boolean} */ ask) => byId("tap-to-wake").toggleAttribute("hidden", !ask);
  if (!wanted) {
    video.pause();
    held?.then((sentinel) => sentinel?.release());
    held = null;
    askForTap(false);
  } else if (lock) {
    held ??= lock.request("screen").catch(() => {
      held = null;
      if (inTap) cannot();
      return null;
    });
  } else if (video.paused) {
    if (!video.isConnected) document.body.append(video);
    askForTap(false);
    video.play().catch((/** @type {DOMException} */ error) => {
      if (error.name === "NotAllowedError" && !inTap) askForTap(true);
      else if (error.name !== "AbortError") cannot();
    });
  }
}

/** @param {boolean} underWay */
export function stayAwake(underWay) {
  if (underWay === playing) return;
  playing = underWay;
  // Safari on an iPhone sends no click for a tap on plain text.
  for (const type of ["click", "touchend"]) document.addEventListener(type, tapped, { capture: true, passive: true });
  document.addEventListener("visibilitychange", shownOrHidden);
  keepWatch(false);
}

/** @param {boolean} on */
export function setAwake(on) {
  prefer("awake", on);
  keepWatch(true);
}

/** Whether the browser promises it. A video only makes it likely. */
export const surelyAwake = lock !== null;

/** @param {Event} event a touch may have been a scroll, which does not count as a tap */
function tapped(event) {
  touched = Date.now();
  keepWatch(event.type === "click");
}

function shownOrHidden() {
  const idle = Date.now() - touched > SHORTEST_TIMEOUT;
  if (document.hidden && idle && playing && prefers("awake") && !lock) advise("Did the screen go off by itself?");
  touched = Date.now();
  keepWatch(false);
}
