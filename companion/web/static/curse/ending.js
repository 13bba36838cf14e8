// The count-up and the result.
import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { link } from "../game/menu.js";
import { row } from "../island/prompts.js";
import { button, el } from "../lib/dom.js";
import { podium, tallyForm } from "./tally.js";

/** @import { Match, View } from "./types.js" */

/** @param {Match} match */
export function countUp({ view }) {
  const tally = JSON.parse(JSON.stringify(view.tally));
  const unknown = view.players.filter((player) => player.unknown);
  return el(
    "section",
    { class: "panel stack wide" },
    el("h1", {}, "Count up"),
    el("p", { class: "dim" }, "Turn your treasures over, and change whatever is different."),
    view.questions.map((prompt) => row(prompt, true)),
    unknown.map((player) =>
      el(
        "p",
        { class: "warning" },
        icon("unknown"),
        ` ${player.name} has ${player.unknown} of unknown colour: add them below.`,
      ),
    ),
    tallyForm(tally, false),
    button("Who won?", () => act({ type: "count_up", tally }), { class: "primary big" }),
  );
}

/** @param {View} view */
export function result(view) {
  return el(
    "section",
    { class: "panel stack narrow" },
    view.result && podium(view.result),
    link("New game", "/new", true),
  );
}
