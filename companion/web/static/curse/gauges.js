// The Scar, the cataclysm tracker, the deck, Vul-Kar's facing and the countdown.

import { icon } from "../game/icons.js";
import { gauge, meter, vulkarGauge } from "../island/gauges.js";
import { button, el, sheet } from "../lib/dom.js";
import { played } from "../modern/piles.js";
import { now } from "./types.js";

/** @import { State, View } from "./types.js" */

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

/**
 * @param {State} state
 * @param {View} view
 */
export function gauges(state, view) {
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
    el(
      "div",
      { class: "gauge" },
      gauge("The Maw", view.lost.length ? view.lost.map((item) => icon(item, null, item)) : "Empty"),
    ),
    ...vulkarGauge(state, view.facing),
  ];
}
