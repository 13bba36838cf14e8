// Free corrections: cards, tokens, the jewel, figures and turns.
import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { line, people, tableButtons, turnsAndFigure, whereTo } from "../island/fix.js";
import { button, el, sheet } from "../lib/dom.js";
import { now } from "./types.js";

/** @import { Holder } from "../island/fix.js" */
/** @import { Match, Player, View } from "./types.js" */

/**
 * @param {View} view
 * @param {Holder} holder
 */
function card(view, [giver, name]) {
  /** @type {Holder[]} */
  const takers = [...people(view), ["deck", "The deck"], ["discards", "The discards"]];
  return button(icon("card"), whereTo({ type: "give_card", giver }, takers), { "aria-label": `Card from ${name}` });
}

/**
 * @param {Match} match
 * @param {Player} player
 */
function player({ view, board }, { name, figures: [figure], token, ahead }) {
  const held = token === "held";
  const spots = board ? [] : ["trail", "bridge", "cave", "water"];
  return line(
    [icon("standing", figure), name],
    card(view, [figure, name]),
    button(icon("penny"), () => act({ type: "set_token", figure, token: held ? "none" : "held" }), {
      "aria-label": `${name} has a token`,
      "aria-pressed": held,
    }),
    button(icon("red"), () => act({ type: "give_jewel", figure }), {
      "aria-label": `${name} has the jewel`,
      "aria-pressed": ahead,
    }),
    turnsAndFigure(
      [figure, name],
      ...spots.map((spot) => button(`Is at: ${spot}`, () => act({ type: "place", figure, spot }))),
      button("Has won", () => act({ type: "finish", figure })),
    ),
  );
}

/** @param {Match} match */
function jewelPlaces({ view, board }) {
  const put = (/** @type {string | null} */ space) => () => act({ type: "give_jewel", space });
  const near = people(view).map(([colour, who]) => button(`Where ${who} is`, put(view.figures[colour].space)));
  return [
    button("On the summit", () => act({ type: "give_jewel", summit: true })),
    ...(board ? near : [button("Dropped", put(null))]),
  ];
}

export function fix() {
  const match = now();
  if (!match) return;
  const { view } = match;
  sheet(
    "Fix",
    tableButtons(match),
    el("p", { class: "dim" }, "Tap a card, then where it goes. Tap a token or the jewel to give it."),
    view.players.map((each) => player(match, each)),
    line(
      "The deck",
      card(view, ["deck", "the deck"]),
      el("b", {}, "Discards"),
      card(view, ["discards", "the discards"]),
    ),
    line("The jewel lies", jewelPlaces(match)),
    line(
      "The game",
      button("Ends with no winner", () => act({ type: "finish" })),
    ),
  );
}
