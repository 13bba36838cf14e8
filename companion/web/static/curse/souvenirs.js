// Playing a souvenir by tap.
import { act, current } from "../game/live.js";
import { button, el, sheet } from "../lib/dom.js";

/** @param {string} figure */
export function souvenir(figure) {
  const play = (/** @type {string | null} */ name) => act({ type: "play_souvenir", figure, name });
  const known = current().match?.deck.filter(({ kind }) => kind === "souvenir") ?? [];
  const name = el("input", { "aria-label": "Its name", placeholder: "Its name (optional)", maxlength: 40 });
  sheet(
    "Play a souvenir",
    el(
      "div",
      { class: "row" },
      known.map((each) => button(each.name, () => play(each.name))),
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
