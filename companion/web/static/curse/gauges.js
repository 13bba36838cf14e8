// The Scar, the cataclysm tracker, the deck, Vul-Kar's facing and the countdown.

import { icon } from "../game/icons.js";
import { gauge, heap, meter, stopButton, vulkarGauge } from "../island/gauges.js";
import { button, el, sheet } from "../lib/dom.js";
import { played } from "../modern/piles.js";
import { now } from "./types.js";

/** @import { State, View } from "./types.js" */

export function showCards() {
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

/**
 * @param {State} state
 * @param {View} view
 */
export function gauges(state, view) {
  const { countdown: left, scar, tracker, lost } = view;
  if (view.light) return el("div", { class: "gauge across" }, gauge("The Maw", lost.length ? heap(lost) : "Empty"));
  const end = left === null && el("i", { class: "goal" }, icon("copter", null, "brings the Hello-copter"));
  const maw = el("div", { class: "gauge", id: "maw" }, gauge("The Maw", lost.length ? heap(lost) : "Empty"));
  return [
    el("div", { class: "gauge", id: "scar" }, gauge("The Scar", meter("fireball", scar.fireballs, scar.most), end)),
    left === null
      ? button(gauge("Cataclysms", meter("card", tracker.cards, tracker.most)), showCards, { class: "gauge" })
      : el("div", { class: "gauge countdown" }, icon("copter"), left > 1 ? `Leaves in ${left} turns` : "Last turn!"),
    stopButton(state) || maw,
    vulkarGauge(state, view.facing),
  ];
}
