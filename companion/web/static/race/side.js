// The scores and the gold, in pictures for players who cannot read yet.
import { isGuessed } from "../game/guesses.js";
import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { playerCard } from "../game/players.js";
import { gauge, meter, stopButton, vulkarGauge } from "../island/gauges.js";
import { button, el, sheet } from "../lib/dom.js";
import { pawn } from "../modern/pawn.js";
import { played } from "../modern/piles.js";

/** @import { Player, State, View } from "./types.js" */

/** @param {Player} player */
function hoard({ normal, special, heart }) {
  return el(
    "div",
    { class: "parts hoard" },
    normal > 0 && el("span", {}, icon("normal", null, "treasures"), `×${normal}`),
    Array.from({ length: special }, () => icon("gold", null, "gold")),
    heart && icon("heart", null, "the Heart"),
  );
}

/** @param {View} view */
export function scores({ players, figures, turn }) {
  return players.map((player) => {
    const [colour] = player.figures;
    const seat = { name: player.name, colour, now: colour === turn.figure, score: player.score };
    return playerCard(
      seat,
      pawn(figures, colour),
      el("strong", { class: isGuessed([colour]) && "guessed" }, player.score),
      hoard(player),
    );
  });
}

/** @param {View} view */
function showCards({ actions, deck_counted }) {
  const shuffled = button("We shuffled them into a new deck", () => act({ type: "reshuffle" }));
  sheet("Cards", played("Cards", actions, deck_counted), actions.discards.length > 0 && shuffled);
}

/**
 * @param {State} state
 * @param {View} view
 */
export function gauges(state, view) {
  const { gold, actions } = view;
  const deck = view.deck_counted ? `${actions.deck} left` : `${actions.discards.length} played`;
  return [
    gold.found === gold.most
      ? el("div", { class: "gauge countdown across" }, icon("helipad"), "Race home!")
      : el("div", { class: "gauge across", id: "gold" }, gauge("Gold found", meter("gold", gold.found, gold.most))),
    !view.light &&
      (stopButton(state) ||
        button(gauge("Cards", icon("card"), ` ${deck}`), () => showCards(view), { class: "gauge" })),
    !view.light && vulkarGauge(state, view.facing),
  ];
}
