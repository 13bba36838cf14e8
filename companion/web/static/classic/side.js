// Beside the island: what each player holds, the jewel, the deck and Vul-Kar.
import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { brief, playerCard } from "../game/players.js";
import { select, selected } from "../island/board.js";
import { gauge, meter } from "../island/gauges.js";
import { button, el, sheet } from "../lib/dom.js";
import { aimGauge } from "./aim.js";
import { now } from "./types.js";

/** @import { Figure, Player, View } from "./types.js" */

/** @type {Record<string, string>} */
const SPOTS = { bridge: "on a bridge", pit: "in a pit", water: "in the water", dock: "at the dock" };

/**
 * @param {Player} player
 * @param {Figure} figure
 */
function remarks({ extra_turns: extra }, { spot, cave, down }) {
  const where = spot === "cave" ? `in ${cave ? `cave ${cave}` : "a cave"}` : SPOTS[spot];
  const turns = down ? "loses a turn" : extra > 0 && `${extra} more ${extra > 1 ? "turns" : "turn"}`;
  return [where, turns].filter(Boolean).join(" · ");
}

/** @param {View} view */
export function players({ players, figures, turn, hand_limit, light }) {
  return players.map((player) => {
    const [colour] = player.figures;
    const pawn = button(icon(figures[colour].down ? "fallen" : "standing", colour), () => select(colour), {
      class: "pawn",
      "aria-label": `Put ${player.name} right`,
      "aria-pressed": selected() === colour,
    });
    const token = button(icon("penny"), () => act({ type: "trade_token", figure: colour }), {
      class: "pawn",
      "aria-label": `Trade ${player.name}'s token for a full hand`,
    });
    const jewel = player.ahead && el("span", { class: "jewel" }, icon("red", null, `${player.name} has the jewel`));
    const hand = meter("card", player.hand, Math.max(hand_limit, player.hand));
    return playerCard(
      { name: player.name, colour, now: colour === turn.figure },
      pawn,
      [player.token === "held" && token, jewel],
      !light && el("div", { class: "parts" }, hand, el("span", {}, remarks(player, figures[colour]))),
    );
  });
}

function showCards() {
  const view = now()?.view;
  if (!view) return;
  const played = view.discards.map((name) => name ?? "not named").join(" · ");
  sheet(
    `${view.deck} cards in the deck`,
    el("h3", {}, "Played since the last shuffle"),
    el("p", { class: "dim" }, played || "None"),
    el("h3", {}, "Not played yet"),
    el("p", { class: "dim" }, view.cards.map(({ name, unplayed }) => `${name} ×${unplayed}`).join(" · ")),
  );
}

/** @param {View} view */
export function gauges({ jewel, figures, deck, aim, light }) {
  const where = jewel.holder ? brief(figures[jewel.holder].who) : jewel.taken ? "Dropped" : "On the summit";
  return [
    el("div", { class: "gauge across", id: "jewel" }, gauge("The jewel", icon("red"), ` ${where}`)),
    !light && button(gauge("Deck", icon("card"), ` ${deck}`), showCards, { class: "gauge" }),
    aimGauge(aim),
  ];
}
