// Free corrections.
import { act, current } from "../game/live.js";
import { button, el, sheet } from "../lib/dom.js";

export function fix() {
  /** @type {import("./types.js").View} */
  const view = current().match?.view;
  /**
   * @param {string} title
   * @param {(Node | false)[]} buttons
   */
  const line = (title, buttons) => el("div", { class: "row line" }, el("b", {}, title), buttons);
  const players = view.players.map(({ name, out }, player) => {
    const turns = (/** @type {string} */ how) => () => act({ type: "change_turns", player, how });
    return line(name, [
      button(out ? "Back in" : "Out", () => act({ type: "set_out", player, out: !out })),
      !out && button("Plays now", turns("now")),
      !out && button("Extra turn", turns("add")),
      !out && button("Misses a turn", turns("skip")),
    ]);
  });
  const deck = (/** @type {number} */ by) => () => act({ type: "set_deck", cards: Math.max(0, view.deck + by) });
  const levels = [0, ...(view.storm?.rain ?? [])].map((_, level) =>
    button(level, () => act({ type: "set_storm", level }), { "aria-pressed": level === view.storm?.level }),
  );
  sheet(
    "Fix",
    players,
    line(`Deck: ${view.deck}`, [button("One fewer", deck(-1)), button("One more", deck(1))]),
    view.storm && line("Storm tracker", levels),
  );
}
