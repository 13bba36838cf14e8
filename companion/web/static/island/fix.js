// The pieces of an island game's sheet of free corrections.

import { act, revise, send } from "../game/live.js";
import { button, closeSheet, el, sheet } from "../lib/dom.js";
import { select } from "./board.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Action, Match, View } from "./types.js" */
/** @typedef {[id: string, name: string]} Holder */

/**
 * @param {Child | Child[]} title
 * @param {(Child | Child[])[]} buttons
 */
export function line(title, ...buttons) {
  return el("div", { class: "row line" }, el("b", {}, title), ...buttons);
}

/**
 * @param {View} view
 * @returns {Holder[]}
 */
export function people(view) {
  return Object.entries(view.figures).map(([colour, { who }]) => [colour, who]);
}

/**
 * @param {Action & {giver: string}} action
 * @param {Holder[]} takers
 */
export function whereTo(action, takers) {
  const others = takers.filter(([id]) => id !== action.giver);
  return () =>
    sheet(
      "Where does it go?",
      el(
        "div",
        { class: "row" },
        others.map(([taker, name]) => button(name, () => act({ ...action, taker }))),
      ),
    );
}

/**
 * @param {Holder} holder
 * @param {Child[]} own the game's further buttons
 */
export function turnsAndFigure([colour, who], ...own) {
  const turns = (/** @type {string} */ how) => () => act({ type: "change_turns", figure: colour, how });
  const more = () =>
    sheet(
      who,
      el(
        "div",
        { class: "row" },
        button("Plays now", turns("now")),
        button("Gets an extra turn", turns("add")),
        button("Misses a turn", turns("skip")),
        button("Is standing", () => act({ type: "place", figure: colour, pose: "standing" })),
        button("Is down, at no cost", () => act({ type: "place", figure: colour, pose: "fallen" })),
        own,
        button("Is somewhere else", () => {
          closeSheet();
          select(colour);
        }),
      ),
    );
  return button("Turns and figure", more, { "aria-label": `Turns and figure of ${who}` });
}

/** @param {Match} match */
export function tableButtons(match) {
  const closing = (/** @type {() => unknown} */ deed) => () => {
    closeSheet();
    deed();
  };
  return (
    match.seen &&
    el(
      "div",
      { class: "row" },
      button(
        "We bumped the table",
        closing(() => send("/api/bump", { restoring: true })),
        { class: "primary" },
      ),
      button(
        "Catch up with the table",
        closing(() => revise("/api/catch-up")),
      ),
    )
  );
}
