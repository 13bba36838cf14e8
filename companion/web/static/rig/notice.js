// What Vul-Kar has to say during a game, and the buttons that answer him.

import { post } from "../lib/api.js";
import { button, closeSheet, el, sheet, toast } from "../lib/dom.js";

/**
 * @typedef {object} Vulkar
 * @property {string} state
 * @property {string} message
 * @property {string} [facing] what the game wants him to face, in words
 * @property {number | null} facings how many are taught
 * @property {string | null} [seen] what the camera last saw him face
 * @property {string} [advice] what the players should do about that
 */

/**
 * @param {string} label
 * @param {string} action
 * @param {boolean} primary
 */
function order(label, action, primary = false) {
  return button(label, () => post(`/vulkar/${action}`).catch(toast), { class: primary && "primary" });
}

/**
 * Notches from the helipad, each by the shorter way round.
 * @param {number} count
 */
function notches(count) {
  return Array.from({ length: count }, (_, index) => (index > count / 2 ? index - count : index));
}

/** @param {Vulkar} vulkar */
function askWhereHeFaces({ facing, facings }) {
  const slipped = el("input", { type: "checkbox" });
  const say = (/** @type {number | null} */ notch) => () =>
    post("/vulkar/here", { facing: notch, slipped: slipped.checked }).then(closeSheet, toast);
  const name = (/** @type {number} */ notch) =>
    notch ? `${Math.abs(notch)} ${notch > 0 ? "clockwise" : "anticlockwise"}` : "The helipad";
  sheet(
    "Where does Vul-Kar face now?",
    el("p", {}, "His servo cannot feel a hand. If he spins freely, first turn him until he clicks into place."),
    el("label", { class: "row" }, slipped, "He slipped, or was put back askew"),
    button(`As the game says: ${facing}`, say(null), { class: "primary" }),
    el(
      "div",
      { class: "row" },
      notches(facings ?? 0).map((notch) => button(name(notch), say(notch))),
    ),
  );
}

/**
 * Nothing while he simply turns, so that the page does not jump at every turn.
 * @param {Vulkar} vulkar
 */
export function vulkarNotice(vulkar) {
  const { state, message, facing } = vulkar;
  const turned = (/** @type {string} */ label) => button(label, () => askWhereHeFaces(vulkar));
  /** @type {Record<string, (string | Node)[]>} */
  const parts = {
    fault: [
      `${message} Meanwhile, turn Vul-Kar by hand to face ${facing}.`,
      // Of the faults, only a weak supply waits for a person.
      message.includes("resume") ? order("Resume", "resume") : "",
    ],
    asking: [message, order("No, let him turn", "untouched", true), turned("Yes, he was turned")],
    waiting: [message, order("Turn anyway", "anyway")],
    stopped: [`${message} He should face ${facing}.`, order("Resume", "resume", true), turned("He faces here now")],
  };
  const [words, ...buttons] = parts[state] ?? [vulkar.advice];
  return words ? el("p", { class: "notice row", role: "status" }, el("span", {}, words), buttons) : null;
}

/** @param {Vulkar} vulkar */
export function vulkarButtons(vulkar) {
  const { state } = vulkar;
  const seen = vulkar.seen && el("p", { class: "dim" }, `The camera sees him face ${vulkar.seen}.`);
  if (state === "none") return [seen, el("a", { class: "button", href: "/vulkar" }, "Show the camera his facings")];
  return [
    seen,
    ["turning", "waiting"].includes(state) && order("Stop Vul-Kar", "stop"),
    state !== "untaught" && button("He faces here now", () => askWhereHeFaces(vulkar)),
    el("a", { class: "button", href: "/vulkar" }, "Teach his facings"),
  ];
}
