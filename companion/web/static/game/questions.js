// What the camera asks, with its picture.
import { button, el, sheet, svg } from "../lib/dom.js";
import { pageOf } from "./games.js";
import { send } from "./live.js";
import { nameCard } from "./naming.js";

/** @import { Question } from "./types.js" */
/** @typedef {import("./types.js").Match<any>} Match */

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
export function question({ question: asked }) {
  if (!asked) return null;
  const answer = (/** @type {number | null} */ option) => () => send("/api/answer", { question: asked.number, option });
  const options = asked.options.map(({ label }, index) => button(label, answer(index), { class: !index && "primary" }));
  const words = el(
    "div",
    { class: "stack" },
    el("b", {}, asked.text),
    el("div", { class: "row" }, options, button(options.length > 1 ? "None of these" : "No", answer(null))),
  );
  return el("div", { class: "prompt asked camera-question", role: "alert" }, closeUp(asked), words);
}

/** @param {Match} match */
export function cardQuestion({ card_question: asked, card_number: number, deck, game }) {
  if (!asked) return null;
  const page = pageOf(game);
  const answer = (/** @type {number | null} */ option) => () => send("/api/card", { number, option });
  const options = asked.options.map(({ label }, index) => button(label, answer(index), { class: !index && "primary" }));
  const known = deck.map(({ kind, card, name }) =>
    button(page.face(kind, card), () => nameCard(number)(kind, card), { class: "card", "aria-label": name }),
  );
  const naming = asked.kind && [
    button("Teach it", () => page.edit(asked.kind, null, nameCard(number)), {
      class: !options.length && !asked.counted && "primary",
    }),
    known.length > 0 && button("One I entered", () => sheet("Which card is it?", el("div", { class: "row" }, known))),
  ];
  const buttons = el(
    "div",
    { class: "row" },
    options,
    naming,
    button(asked.counted ? "Skip" : "No card", answer(null)),
  );
  return el(
    "div",
    { class: "prompt asked camera-question card-question" },
    el("img", { class: "close-up", src: `/api/card.jpg?card=${Date.now()}`, alt: "The card" }),
    el("div", { class: "stack" }, el("b", {}, asked.text), buttons),
  );
}
