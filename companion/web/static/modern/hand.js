// Playing cards by tap: one for a card that is known, a few to enter a new one.
import { icon } from "../game/icons.js";
import { act, send } from "../game/live.js";
import { nameCard } from "../game/naming.js";
import { paint } from "../lib/colours.js";
import { button, el } from "../lib/dom.js";

/** @import { Match, State } from "./types.js" */
/** @typedef {Pick<import("../game/types.js").GamePage, "face" | "edit">} Faces */

/**
 * @param {State} state
 * @param {Match} match
 * @param {Faces} faces
 */
export function hand({ practice }, { view: { turn, figures }, deck, card_question, card_number }, { face, edit }) {
  const figure = turn.card_player;
  const next = button(turn.next ? "Next" : "End of game", () => act({ type: "end_turn" }), {
    class: !turn.next && "primary",
  });
  if (!figure) return el("div", { class: "hand" }, next);
  /**
   * @param {string} kind
   * @param {object} card
   */
  const play = (kind, card) =>
    card_question?.kind === kind ? nameCard(card_number)(kind, card) : act({ type: "play_card", figure, card });
  const known = deck
    .filter(({ kind }) => kind === "action")
    .sort((a, b) => a.card.move - b.card.move)
    .map(({ key, kind, name, card }) => {
      const tap = () => (practice ? send("/api/practice/deeds", { type: "card", card: key }) : play(kind, card));
      return button(face(kind, card), tap, { class: "card", "aria-label": name });
    });
  return el(
    "div",
    { class: "hand", style: `--who: ${paint(figure)}` },
    el("span", {}, icon("standing", figure), `${figures[figure].who} plays${turn.card ? " next" : ""}`),
    known,
    !practice && button("New card", () => edit("action", null, play), { class: !known.length && "primary" }),
    next,
  );
}
