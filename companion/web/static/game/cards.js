// Playing cards: one tap for a card that is known, a few to enter a new one.
import { paint } from "../lib/colours.js";
import { button, el, fill, sheet } from "../lib/dom.js";
import { cardFace, icon } from "./icons.js";
import { act, current } from "./live.js";

/** @import { Card, State, View } from "./types.js" */

/** @param {string} figure */
function newCard(figure) {
  /** @type {Card} */
  const card = { move: 0, rotates: 0, embers: 0, cataclysm: false };
  const signs = el("div", { class: "row" });
  const draw = () => {
    /**
     * Each tap adds a symbol; one too many clears them.
     * @param {"rotates" | "embers"} field
     * @param {string} picture
     * @param {string} word
     */
    const counter = (field, picture, word) => {
      const more = () => {
        card[field] = (card[field] + 1) % 4;
        draw();
      };
      return button([icon(picture), word, card[field] > 1 && ` ×${card[field]}`], more, {
        "aria-pressed": card[field] > 0,
      });
    };
    const toggle = () => {
      card.cataclysm = !card.cataclysm;
      draw();
    };
    const cataclysm = button([icon("fireball"), "Cataclysm"], toggle, { "aria-pressed": card.cataclysm });
    fill(signs, counter("rotates", "clockwise", "Rotate"), counter("embers", "ember", "Ember"), cataclysm);
  };
  draw();
  const moves = Array.from({ length: 13 }, (_, move) =>
    button(move, () => act({ type: "play_card", figure, card: { ...card, move } }), {
      class: "primary",
      "aria-label": `Move ${move}`,
    }),
  );
  sheet(
    "A new card",
    el("p", {}, "1. What does it show? Tap again for two of a kind."),
    signs,
    el("p", {}, "2. How far does it move?"),
    el("div", { class: "row" }, moves),
    el("p", { class: "dim" }, "From now on this card takes one tap."),
  );
}

/** @param {string} figure */
export function souvenir(figure) {
  const play = (/** @type {string | null} */ name) => act({ type: "play_souvenir", figure, name });
  const name = el("input", { "aria-label": "Its name", placeholder: "Its name (optional)", maxlength: 40 });
  sheet(
    "Play a souvenir",
    el(
      "div",
      { class: "row" },
      current().deck.souvenirs.map((known) => button(known, () => play(known))),
    ),
    el(
      "div",
      { class: "row" },
      name,
      button("Play it", () => play(name.value.trim() || null), { class: "primary" }),
    ),
    el("p", { class: "dim" }, "If it moves treasures, figures or turns, record that under Fix."),
  );
}

/**
 * @param {State} state
 * @param {View} view
 */
export function cards({ deck }, { turn, figures }) {
  const figure = turn.card_player;
  const next = button(turn.next ? "Next" : "End of game", () => act({ type: "end_turn" }), {
    class: !turn.next && "primary",
  });
  if (!figure) return el("div", { class: "hand" }, next);
  const known = deck.actions.map(({ name, card }) =>
    button(cardFace(card), () => act({ type: "play_card", figure, card }), { class: "card", "aria-label": name }),
  );
  return el(
    "div",
    { class: "hand", style: `--who: ${paint(figure)}` },
    el("span", {}, icon("standing", figure), `${figures[figure].who} plays${turn.card ? " next" : ""}`),
    known,
    button("New card", () => newCard(figure), { class: !known.length && "primary" }),
    next,
  );
}
