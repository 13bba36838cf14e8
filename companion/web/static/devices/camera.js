// Makes this browser the camera. On plain http, it leads through the browser's warning to the secure page.
import { ask, post, Refusal } from "../lib/api.js";
import { byId, el, fill, toast } from "../lib/dom.js";
import { lenses, openLens, photograph } from "./lens.js";

const FRAME_MS = 1000 / 15;
const RETRY_MS = 1000;
const PATIENCE_MS = 5000;
const APPLE_STEPS = ["Tap Show Details.", "Tap “visit this website”, then Visit Website.", "Allow the camera."];
const OTHER_STEPS = ["Tap Advanced.", "Tap Proceed, or Accept the Risk and Continue.", "Allow the camera."];

const video = /** @type {HTMLVideoElement} */ (byId("preview"));
const lens = /** @type {HTMLSelectElement} */ (byId("lens"));
const sender = crypto.getRandomValues(new Uint32Array(2)).join("-");
/** @type {MediaStream | null} */
let stream = null;
/** @type {WakeLockSentinel | null} */
let awake = null;
let run = 0; // counts starts and stops, so that an earlier loop ends

/**
 * @param {string} words
 * @param {"sending" | "waiting" | "stopped"} state
 */
function say(words, state) {
  if (byId("status").textContent !== words) fill(byId("status"), words);
  byId("lending").classList.toggle("sending", state === "sending");
  byId("start").hidden = state !== "stopped";
  byId("stop").hidden = state === "stopped";
}

function closeLens() {
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = null;
}

/** @param {string} words */
function stop(words) {
  run++;
  closeLens();
  awake?.release();
  say(words, "stopped");
}

async function keepAwake() {
  if (!stream || (awake && !awake.released) || document.hidden) return;
  awake = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? null;
  if (!awake)
    fill(byId("advice"), "This browser cannot keep the screen on. Switch off Auto-Lock or sleep in its settings.");
}

async function showLens() {
  closeLens();
  video.srcObject = stream = await openLens(lens.value);
  await video.play().catch(() => {});
  const inUse = stream.getVideoTracks()[0]?.getSettings().deviceId;
  const all = await lenses();
  const options = all.map(({ deviceId, label }) =>
    el("option", { value: deviceId, selected: deviceId === inUse }, label),
  );
  fill(lens, options).hidden = all.length < 2;
  keepAwake();
}

/** @returns {Promise<number>} the milliseconds that this frame may take before the next */
async function sendFrame() {
  // A phone takes its camera back for a call, or when it is locked. Its last picture must not pass for the table.
  const track = stream?.getVideoTracks()[0];
  if (track?.readyState !== "live" || track.muted || video.paused) {
    say("The camera was interrupted. Starting it again…", "waiting");
    if (!document.hidden) await (track?.readyState === "live" ? video.play() : showLens());
    return RETRY_MS;
  }
  const body = await photograph(video);
  if (!body) return FRAME_MS;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const options = { method: "POST", body, signal: giveUp.signal };
  const answer = await ask(`/api/camera/frame?sender=${sender}`, options).finally(() => clearTimeout(timer));
  if (stream)
    say(
      answer.watched ? `This is the camera. ${answer.message}` : answer.message,
      answer.watched ? "sending" : "waiting",
    );
  return answer.watched ? FRAME_MS : RETRY_MS;
}

async function start() {
  const mine = ++run;
  say("Starting the camera…", "waiting");
  try {
    await showLens();
    await post("/api/camera/lend", { sender });
  } catch (error) {
    return stop(/** @type {Error} */ (error).message);
  }
  const clock = new Worker(new URL("./tick.js", import.meta.url));
  while (mine === run) {
    const began = performance.now();
    const pause = await sendFrame().catch((error) => {
      if (mine !== run) return 0;
      if (error instanceof Refusal && error.kind === "stale") stop(error.message);
      else say(`${error.message} Trying again…`, "waiting");
      return RETRY_MS;
    });
    await new Promise((resolve) => {
      clock.onmessage = resolve;
      clock.postMessage(Math.max(0, began + pause - performance.now()));
    });
  }
  clock.terminate();
}

async function explainTheWarning() {
  const apple = /iPhone|iPad/.test(navigator.userAgent) || /^Apple/.test(navigator.vendor);
  fill(
    byId("steps"),
    (apple ? APPLE_STEPS : OTHER_STEPS).map((step) => el("li", {}, step)),
  );
  byId("warning").hidden = false;
  const { link } = await post("/api/camera/secure");
  Object.assign(byId("onwards"), { href: link, hidden: false });
}

if (window.isSecureContext) {
  byId("lending").hidden = false;
  byId("start").onclick = start;
  byId("stop").onclick = () => stop("Stopped. Emberwatch has no picture from this device.");
  lens.onchange = start;
  document.addEventListener("visibilitychange", keepAwake);
  start();
} else {
  explainTheWarning().catch(toast);
}
