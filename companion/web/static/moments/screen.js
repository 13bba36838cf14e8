// One moment on the screen: its picture, words and sound, then its replay if one comes.
import { closeUp } from "../game/clip.js";
import { muteButton } from "../game/device.js";
import { onTv } from "../game/tv.js";
import { paint } from "../lib/colours.js";
import { button, byId, el, fill } from "../lib/dom.js";
import { play, silence } from "./sounds.js";

/** @import { Event, Replay } from "../game/types.js" */
/** @typedef {{scene: string, title: string, todo: string, colour?: string, event?: Event}} Moment */
/** @typedef {{moment: Moment, end: () => void, replay: (replay: Replay) => void}} Showing */

// In milliseconds.
const LASTS = 4000;
const WAITS_FOR_REPLAY = 6000;
const PICTURE_FIRST = 1800;
const LONGEST = 14_000; // however the video fares

/**
 * @param {Moment} moment
 * @param {boolean} filmed a replay is to be expected
 * @param {(dismissed: boolean, replayed: boolean) => void} onEnd
 * @returns {Showing}
 */
export function present(moment, filmed, onEnd) {
  const art = /** @type {HTMLTemplateElement} */ (byId(`art-${moment.scene}`)).content.cloneNode(true);
  const [stage, began, listening] = [el("div", { class: "stage" }, art), Date.now(), new AbortController()];
  let [timer, replayed] = [0, false];

  const end = (dismissed = false) => {
    if (listening.signal.aborted) return;
    listening.abort();
    clearTimeout(timer);
    screen.remove();
    if (dismissed) silence();
    onEnd(dismissed, replayed);
  };
  const endIn = (/** @type {number} */ milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(end, milliseconds);
  };
  const mute = muteButton();
  const screen = el(
    "div",
    { id: "moment", role: "alert", "data-scene": moment.scene, "data-taps": true },
    stage,
    el("h1", { class: moment.title.length > 30 && "long" }, moment.title),
    moment.todo && el("p", { class: "todo" }, moment.todo),
    !onTv && [button("Tap anywhere to go on", () => {}, { class: "dismiss" }), mute],
  );
  screen.style.setProperty("--who", paint(moment.colour ?? "orange"));
  screen.onclick = (event) => event.composedPath().includes(mute) || end(true);
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation(); // a sheet under it stays open
    end(true);
  };
  addEventListener("keydown", onKey, { signal: listening.signal, capture: true });
  document.body.append(screen);
  play(moment.scene);
  endIn(filmed ? WAITS_FOR_REPLAY : LASTS);

  const replay = (/** @type {Replay} */ found) => {
    replayed = true;
    endIn(LONGEST);
    setTimeout(
      () =>
        screen.isConnected &&
        fill(
          stage,
          closeUp(found, () => end()),
        ),
      PICTURE_FIRST + began - Date.now(),
    );
  };
  return { moment, end, replay };
}

/** @param {Replay} replay */
export function playLate(replay) {
  const remove = () => {
    late.remove();
  };
  const late = el("div", { class: "late", onclick: remove }, closeUp(replay, remove));
  byId("board").append(late);
  setTimeout(remove, LONGEST);
}
