// Playing a card by tap: which card, then who played it and on whom.
import { icon } from "../game/icons.js";
import { act, current, send } from "../game/live.js";
import { button, closeSheet, el, sheet } from "../lib/dom.js";
import { cardButton } from "./faces.js";
import { now } from "./types.js";

/** @import { Card, View } from "./types.js" */

const ANSWERS = ["cancel", "talisman", "fake_jewel"];

/**
 * For a card that the rules would refuse, or whose effect is not to be recorded.
 * @param {View} view
 * @param {Card} card
 */
function otherwise({ players, turn }, { kind, name }) {
  const card = { kind };
  const each = (/** @type {(figure: string) => unknown} */ tap) =>
    el(
      "div",
      { class: "row" },
      players.map(({ name, figures: [figure] }) => button([icon("standing", figure), name], () => tap(figure))),
    );
  const onWhom = (/** @type {string} */ figure) =>
    /^(take_card|reroll|ahead|back)/.test(kind)
      ? sheet(
          `${name}: on whom?`,
          each((target) => act({ type: "play_card", figure, card, target })),
        )
      : act({ type: "play_card", figure, card, target: /talisman|fake/.test(kind) ? turn.mover : null });
  const spent = (/** @type {string} */ figure) => act({ type: "discard", figure, card });
  return el(
    "div",
    { class: "row" },
    button("It came to nothing", () => sheet(`Whose ${name} was it?`, each(spent))),
    button("Someone else", () => sheet(`Who played ${name}?`, each(onWhom))),
  );
}

/**
 * @param {View} view
 * @param {Card} card
 */
function whoPlayed(view, card) {
  const rows = view.players.map(({ figures: [figure] }) => {
    const own = card.plays.filter((play) => play.colour === figure);
    const buttons = own.map((play) => button([icon("standing", figure), play.label], () => act(...play.actions)));
    return own.length > 0 && el("div", { class: "row" }, buttons);
  });
  const nobody = !card.plays.length && el("p", {}, "By the rules, nobody can play it now.");
  sheet(`Who played ${card.name}?`, nobody, rows, otherwise(view, card));
}

/** @param {string} kind */
function play(kind) {
  const view = now()?.view;
  const card = view?.cards.find((each) => each.kind === kind);
  if (!view || !card) return;
  closeSheet();
  if (current().practice) send("/api/practice/deeds", { type: "card", card: `action:${card.name}` });
  else whoPlayed(view, card);
}

function pickCard() {
  const cards = now()?.view.cards.map(({ kind, plays }) => cardButton(kind, () => play(kind), !plays.length));
  sheet("Which card?", el("div", { class: "row" }, cards));
}

/**
 * The answers that are possible right now are one tap nearer than the rest.
 * @param {View} view
 */
export function cards(view) {
  const answers = view.cards.filter(
    ({ kind, plays }) => ANSWERS.includes(kind) && plays.some(({ actions: [action] }) => !action.target),
  );
  return el(
    "div",
    { class: "hand" },
    button([icon("card"), "Play a card"], pickCard),
    el(
      "div",
      { class: "known" },
      answers.map(({ kind, name }) => button(name, () => play(kind))),
    ),
    button("Next", () => act({ type: "end_turn" })),
  );
}
