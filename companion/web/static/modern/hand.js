// Playing cards by tap: one for a card that is known, a few to enter a new one.
import { icon } from "../game/icons.js";
import { act, send } from "../game/live.js";
import { nameCard } from "../game/naming.js";
import { brief } from "../game/players.js";
import { paint } from "../lib/colours.js";
import { button, closeSheet, el, sheet } from "../lib/dom.js";

/** @import { Match, State } from "./types.js" */
/** @typedef {Pick<import("../game/types.js").GamePage, "face" | "edit">} Faces */

const IN_A_ROW = 6; // more than this, and the row may have to be scrolled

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
   * A card that was counted without a name is an earlier turn's, and is named from its own picture.
   * @param {string} kind
   * @param {object} card
   */
  const play = (kind, card) =>
    card_question?.kind === kind && !card_question.counted
      ? nameCard(card_number)(kind, card)
      : act({ type: "play_card", figure, card });
  const known = () =>
    deck
      .filter(({ kind }) => kind === "action")
      .sort((a, b) => a.card.move - b.card.move)
      .map(({ key, kind, name, card }) => {
        const lay = () => (practice ? send("/api/practice/deeds", { type: "card", card: key }) : play(kind, card));
        const tap = () => {
          closeSheet();
          lay();
        };
        return button(face(kind, card), tap, { class: "card", "aria-label": name });
      });
  const [cards, plays] = [known(), `${brief(figures[figure].who)} plays${turn.card ? " next" : ""}`];
  const all = () => sheet(plays, el("div", { class: "row" }, known()));
  const enter = () => edit("action", null, play);
  return el(
    "div",
    { class: "hand", style: `--who: ${paint(figure)}` },
    icon("standing", figure, plays),
    el("div", { class: "known" }, cards, !cards.length && el("span", {}, plays)),
    el(
      "div",
      { class: cards.length > IN_A_ROW ? "ends many" : "ends" },
      cards.length > IN_A_ROW && button("All", all, { "aria-label": "All cards" }),
      !practice &&
        button(cards.length ? "New" : "New card", enter, {
          class: !cards.length && "primary",
          "aria-label": "New card",
        }),
      next,
    ),
  );
}
