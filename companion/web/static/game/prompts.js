// Questions from the camera and the rules, and the buttons for what may have happened.
import { PAINT, paint } from "../lib/colours.js";
import { button, el, sheet, svg } from "../lib/dom.js";
import { TRAILS } from "./board.js";
import { icon } from "./icons.js";
import { act, revise, send } from "./live.js";

/** @import { Match, Option, Prompt, Question, View } from "./types.js" */

/** @param {Question} asked */
function closeUp({ at, step, number }) {
  const href = `/api/still.jpg?question=${number}`;
  if (!at) return el("img", { class: "close-up", src: href, alt: "What the camera saw" });
  const viewBox = [at[0] - 2 * step, at[1] - 1.5 * step, 4 * step, 3 * step].join(" ");
  const image = svg("image", { href });
  const ring = svg("circle", {
    cx: at[0],
    cy: at[1],
    r: step * 0.8,
    fill: "none",
    stroke: "#fff",
    "stroke-width": step / 16,
  });
  // Safari gives an SVG image no size of its own.
  const sized = new Image();
  sized.onload = () => {
    image.setAttribute("width", String(sized.naturalWidth));
    image.setAttribute("height", String(sized.naturalHeight));
  };
  sized.src = href;
  return svg("svg", { class: "close-up", viewBox, role: "img", "aria-label": "What the camera saw" }, image, ring);
}

/** @param {Match} match */
export function question({ question: asked, differs }) {
  if (!asked) {
    const catchUp = button("Catch up", () => revise("/api/catch-up"));
    return differs && el("div", { class: "prompt" }, el("span", {}, "The table differs from the game."), catchUp);
  }
  const answer = (/** @type {number | null} */ option) => () => send("/api/answer", { question: asked.number, option });
  const options = asked.options.map(({ label }, index) => button(label, answer(index), { class: !index && "primary" }));
  const words = el(
    "div",
    { class: "stack" },
    el("b", {}, asked.text),
    el("div", { class: "row" }, options, button("No", answer(null))),
  );
  return el("div", { class: "prompt asked camera-question", role: "alert" }, closeUp(asked), words);
}

/**
 * @param {Option} option
 * @param {number} index
 */
function choice(option, index) {
  const style = option.trail.length > 0 && `border-bottom: 5px solid ${TRAILS[index % TRAILS.length]}`;
  return button([option.icon && icon(option.icon, option.colour), option.label], () => act(...option.actions), {
    style,
  });
}

/**
 * @param {Prompt} prompt
 * @param {boolean} asked
 */
export function row(prompt, asked) {
  const look = {
    class: asked ? "prompt asked" : "prompt",
    "data-topic": prompt.topic,
    style: `--who: ${paint(prompt.figure ?? "")}`,
  };
  return el("div", look, el("span", {}, prompt.text), prompt.options.map(choice));
}

/** @param {View} view */
function snapshots({ turn, snapshot_colours: known }) {
  const barred = turn.snapshots_barred;
  if (!barred) return null;
  const take = (/** @type {string} */ colour) =>
    button([icon("snapshot", colour), colour], () => act({ type: "take_snapshot", figure: turn.figure, colour }));
  const others = Object.keys(PAINT).filter((colour) => !known.includes(colour));
  const another = () => sheet("Which colour is the snapshot?", el("div", { class: "row" }, others.map(take)));
  return el(
    "div",
    { class: "prompt", "data-topic": "snapshot" },
    el("span", {}, "Snapshot"),
    known.filter((colour) => !barred.includes(colour)).map(take),
    button([icon("snapshot"), known.length ? "Other" : "Pick its colour"], another),
  );
}

/**
 * @param {View} view
 * @param {boolean} tokensSeen the camera sees treasures leave, so their buttons would only be clutter
 */
export function prompts(view, tokensSeen) {
  const needed = (/** @type {Option} */ option) =>
    !(tokensSeen && view.turn.snapshots_barred === null && option.actions[0].type === "take_treasure");
  const offers = view.offers.map((prompt) => ({ ...prompt, options: prompt.options.filter(needed) }));
  const rows = offers.filter((prompt) => prompt.options.length).map((prompt) => row(prompt, false));
  return [...view.questions.map((prompt) => row(prompt, true)), ...rows.slice(0, 1), snapshots(view), ...rows.slice(1)];
}
