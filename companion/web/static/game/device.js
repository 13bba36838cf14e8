// The menu's choices for this one screen: the announcer, moments, sound, staying awake, and the view for a TV.
import { button, el, fill, sheet } from "../lib/dom.js";
import { prefer, prefers } from "../lib/preferences.js";
import { setSound } from "../moments/sounds.js";
import { canSpeak, hush, setAnnouncer } from "./announcer.js";
import { setAwake, setting, surelyAwake } from "./awake.js";
import { icon } from "./icons.js";

/**
 * @param {"announcer" | "awake" | "moments" | "sound"} name
 * @param {string} picture
 * @param {string} label
 * @param {(on: boolean) => void} set
 */
function toggle(name, picture, label, set) {
  const word = el("small", { class: "state", "aria-hidden": true });
  const show = () => {
    switcher.setAttribute("aria-pressed", String(prefers(name)));
    word.textContent = prefers(name) ? "On" : "Off";
  };
  const switcher = button([icon(picture), label, word], () => {
    set(!prefers(name));
    show();
    showMuted();
  });
  show();
  return switcher;
}

/** @param {Iterable<Element>} buttons */
function showMuted(buttons = document.querySelectorAll(".mute")) {
  for (const each of buttons) {
    fill(each, icon(prefers("sound") ? "voice" : "mute")).setAttribute(
      "aria-label",
      prefers("sound") ? "Mute" : "Unmute",
    );
  }
}

/** It silences the moments and the announcer alike. */
export function muteButton() {
  const flip = () => {
    setSound(!prefers("sound"));
    hush();
    showMuted();
  };
  const mute = button(null, flip, { class: "mute" });
  showMuted([mute]);
  return mute;
}

export function announcerSwitch() {
  return canSpeak && toggle("announcer", "voice", "Announcer", setAnnouncer);
}

export function awakeAdvice() {
  return !surelyAwake && el("p", { class: "dim small" }, `If the screen goes off during play, ${setting()}.`);
}

function showTv() {
  sheet(
    "On a TV",
    el("p", {}, "This address shows the game large, with no controls. Open it in the TV's browser:"),
    el("p", { class: "address" }, `${location.origin}/tv`),
    el("a", { class: "button primary", href: "/tv" }, "Show it on this screen"),
  );
}

export function deviceChoices() {
  return [
    announcerSwitch(),
    toggle("sound", "voice", "Sound", setSound),
    toggle("moments", "star", "Moments", (on) => prefer("moments", on)),
    toggle("awake", "sun", "Stay awake", setAwake),
    button([icon("tv"), "On a TV"], showTv),
  ];
}
