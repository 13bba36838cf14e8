// The Scar, the cataclysm tracker, the deck, Vul-Kar's facing and the countdown.

import { icon } from "../game/icons.js";
import { act, current, send } from "../game/live.js";
import { button, el, sheet } from "../lib/dom.js";
import { now } from "./types.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Pile, State, View } from "./types.js" */

/**
 * @param {string} picture
 * @param {number} count
 * @param {number} most
 */
function meter(picture, count, most) {
  const slots = Array.from({ length: most }, (_, index) =>
    el("i", { class: index >= count && "empty" }, icon(picture)),
  );
  return el("span", { role: "img", "aria-label": `${count} of ${most}` }, slots);
}

/**
 * @param {number} facing
 * @param {number | null} facings
 */
function notches(facing, facings) {
  const round = facings ? ((facing % facings) + facings) % facings : facing;
  const turned = facings && round > facings / 2 ? round - facings : round;
  if (!turned) return [icon("idol"), " the helipad"];
  const way = turned > 0 ? "clockwise" : "anticlockwise";
  return [icon(way, null, way), ` ${Math.abs(turned)} ${Math.abs(turned) > 1 ? "notches" : "notch"}`];
}

/**
 * @param {string} title
 * @param {Pile} pile
 */
function played(title, { deck, discards }) {
  const names = discards.map((name) => name ?? "not named").join(" · ");
  return [el("h3", {}, `${title}: ${deck} in the deck`), el("p", { class: "dim" }, `Discards: ${names || "none"}`)];
}

function showCards() {
  const view = now()?.view;
  if (!view) return;
  const hands = view.players.map((player) => `${player.name} ${player.hand}`).join(" · ");
  sheet(
    "Cards",
    played("Action cards", view.actions),
    el("p", {}, `In hand: ${hands}`),
    played("Souvenirs", view.souvenirs),
  );
}

function showVulkar() {
  const [match, { vulkar }] = [now(), current()];
  const turn = (/** @type {number} */ by) => () => act({ type: "face", facing: (match?.view.facing ?? 0) + by });
  sheet(
    "Vul-Kar",
    el("p", {}, `${vulkar.message} His facing is counted in notches from the helipad.`),
    el(
      "div",
      { class: "row" },
      button([icon("anticlockwise"), "One notch anticlockwise"], turn(-1)),
      button([icon("clockwise"), "One notch clockwise"], turn(1)),
      vulkar.state !== "none" && el("a", { class: "button", href: "/vulkar" }, "Teach his facings"),
    ),
  );
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} shown
 */
function gauge(title, ...shown) {
  return [el("small", {}, title), el("b", {}, ...shown)];
}

/**
 * @param {State} state
 * @param {View} view
 */
export function gauges({ vulkar, practice }, view) {
  const byHand = !practice && ["none", "untaught", "fault", "connecting", "stopped"].includes(vulkar.state);
  const doing = byHand ? "Turn Vul-Kar by hand" : vulkar.state === "waiting" ? "Vul-Kar waits" : "Vul-Kar faces";
  const left = view.countdown;
  return [
    left !== null &&
      el("div", { class: "gauge countdown" }, icon("copter"), left > 1 ? `Leaves in ${left} turns` : "Last turn!"),
    el(
      "div",
      { class: "gauge", id: "scar" },
      gauge("The Scar", meter("fireball", view.scar.fireballs, view.scar.most)),
    ),
    button(
      gauge(`Cataclysms · deck ${view.actions.deck}`, meter("card", view.tracker.cards, view.tracker.most)),
      showCards,
      { class: "gauge" },
    ),
    button(gauge(doing, notches(view.facing, vulkar.facings)), showVulkar, {
      class: "gauge",
      id: "facing",
    }),
    el(
      "div",
      { class: "gauge" },
      gauge("The Maw", view.maw.length ? view.maw.map((item) => icon(item, null, item)) : "Empty"),
    ),
    ["turning", "waiting"].includes(vulkar.state) &&
      button("Stop Vul-Kar", () => send("/vulkar/stop"), { class: "across" }),
    vulkar.state === "stopped" &&
      button("Let Vul-Kar turn again", () => send("/vulkar/resume"), { class: "across primary" }),
  ];
}
