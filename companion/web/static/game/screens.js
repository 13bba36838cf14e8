// The screens before and after the turns: welcome, checklist, count-up and result.
import { button, el } from "../lib/dom.js";
import { icon } from "./icons.js";
import { act, send } from "./live.js";
import { link, practise } from "./menu.js";
import { row } from "./prompts.js";
import { podium, tallyForm } from "./tally.js";

/** @import { Match, State, View } from "./types.js" */

/** @param {State} state */
export function home({ camera, table }) {
  const blind = camera.activity === "off";
  const taught = table.figures.length > 0;
  return el(
    "section",
    { class: "panel stack narrow" },
    el("img", { class: "hero", src: "/static/art/island.svg", alt: "" }),
    el("h1", {}, "The Curse of Vul-Kar"),
    el(
      "p",
      {},
      blind
        ? "No camera was found. Play by tap, or watch it all work on a drawn table."
        : taught
          ? "The camera knows your island."
          : "There is a camera. Show it your island, and it will watch for you.",
    ),
    el(
      "div",
      { class: "choices" },
      link(blind || !taught ? "Play by tap" : "New game", "/new", blind || taught),
      button("Practice table", () => practise(true), { class: blind && "primary" }),
      link("Calibrate", "/calibrate", !blind && !taught),
      link("Just score it", "/score"),
    ),
  );
}

/**
 * @param {State} state
 * @param {Match} match
 */
export function checklist({ practice }, { view }) {
  const watch = async () => (await act({ type: "begin" })) && send("/api/practice/autoplay", { on: true });
  return el(
    "section",
    { class: "panel stack narrow" },
    el("h1", {}, "Set up the island"),
    practice && el("p", {}, "This is a drawn table, watched by the real camera code. It is set up already."),
    el(
      "ol",
      { class: "checklist" },
      view.checklist.map((step) => el("li", {}, step)),
    ),
    el(
      "div",
      { class: "choices" },
      practice && button("Watch it play", watch, { class: "primary" }),
      button(practice ? "Move the pieces myself" : "Ready", () => act({ type: "begin" }), {
        class: !practice && "primary",
      }),
    ),
  );
}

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
