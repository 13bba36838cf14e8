// The menu's choices for this one screen: the announcer, staying awake, and the view for a TV.
import { button, el, sheet } from "../lib/dom.js";
import { prefers } from "../lib/preferences.js";
import { canSpeak, setAnnouncer } from "./announcer.js";
import { setAwake, setting, surelyAwake } from "./awake.js";
import { icon } from "./icons.js";

/**
 * @param {"announcer" | "awake"} name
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
  });
  show();
  return switcher;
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
  return [announcerSwitch(), toggle("awake", "sun", "Stay awake", setAwake), button([icon("tv"), "On a TV"], showTv)];
}
