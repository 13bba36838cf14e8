// The count-up at the end of a game.
import { act } from "../game/live.js";
import { row } from "../island/prompts.js";
import { button, el } from "../lib/dom.js";
import { tallyForm } from "./tally.js";

/**
 * @param {import("./types.js").Form} form
 * @param {import("./types.js").View} view
 * @param {Node[]} advice
 */
export function countUp(form, view, advice) {
  const tally = JSON.parse(JSON.stringify(view.tally));
  return el(
    "section",
    { class: "panel stack wide" },
    el("h1", {}, "Count up"),
    view.questions.map((prompt) => row(prompt, true)),
    advice,
    tallyForm(form, tally, { secret: view.secret }),
    button("Who won?", () => act({ type: "count_up", tally }), { class: "primary big" }),
  );
}
