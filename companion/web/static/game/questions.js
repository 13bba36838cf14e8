// What the camera asks or proposes, with its picture.
import { button, closeSheet, el, sheet, svg } from "../lib/dom.js";
import { pageOf } from "./games.js";
import { current, send } from "./live.js";
import { nameCard } from "./naming.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Ask, Point, Question, State, WaitingCard } from "./types.js" */
/** @typedef {import("./types.js").Match<any>} Match */

/**
 * @param {string} href
 * @param {Point | null} at
 * @param {number} step from one space to the next
 */
function closeUp(href, at = null, step = 0) {
  if (!at) return el("img", { class: "close-up", src: href, alt: "What the camera saw" });
  const viewBox = [at[0] - 2 * step, at[1] - 1.5 * step, 4 * step, 3 * step].join(" ");
  const image = svg("image", { href });
  const look = { fill: "none", stroke: "#fff", "stroke-width": step / 16 };
  const ring = svg("circle", { cx: at[0], cy: at[1], r: step * 0.8, ...look });
  // Safari gives an SVG image no size of its own.
  const sized = new Image();
  sized.onload = () => {
    image.setAttribute("width", String(sized.naturalWidth));
    image.setAttribute("height", String(sized.naturalHeight));
  };
  sized.src = href;
  return svg("svg", { class: "close-up", viewBox, role: "img", "aria-label": "What the camera saw" }, image, ring);
}

/**
 * @param {Node} picture
 * @param {string} text
 * @param {(Child | Child[])[]} buttons
 */
function asking(picture, text, ...buttons) {
  const words = el("div", { class: "stack" }, el("b", {}, text), el("div", { class: "row" }, ...buttons));
  return el("div", { class: "prompt asked camera-question" }, picture, words);
}

/**
 * The likeliest comes first.
 * @param {{label: string}[]} options
 * @param {(index: number) => unknown} pick
 */
function choices(options, pick) {
  return options.map(({ label }, index) => button(label, () => pick(index), { class: !index && "primary" }));
}

/** @param {Question} asked */
function question({ number, text, options, at, step }) {
  const answer = (/** @type {number | null} */ option) => send("/api/answer", { question: number, option });
  const none = button(options.length > 1 ? "None of these" : "No", () => answer(null));
  return asking(closeUp(`/api/still.jpg?question=${number}`, at, step), text, choices(options, answer), none);
}

/**
 * @param {Match} match
 * @param {WaitingCard} card
 * @param {boolean} counted play goes on well without an answer
 */
function cardQuestion({ id, deck, game }, { number, text, kind, options }, counted) {
  const [page, name] = [pageOf(game), nameCard(number)];
  const picture = () =>
    el("img", { class: "close-up", src: `/api/card.jpg?number=${number}&match=${id}`, alt: "The card" });
  const answer = (/** @type {number | null} */ option) => {
    closeSheet();
    send("/api/card", { number, option });
  };
  // Another card may be laid meanwhile, so the sheet shows which one it is about.
  const pictured = (/** @type {() => void} */ open) => () => {
    open();
    document.querySelector(".sheet > header")?.after(picture());
  };
  const known = deck.map((each) =>
    button(page.face(each.kind, each.card), () => name(each.kind, each.card), {
      class: "card",
      "aria-label": each.name,
    }),
  );
  const teach = pictured(() => page.edit(kind, null, name));
  const pick = pictured(() => sheet("Which card is it?", el("div", { class: "row" }, known)));
  const naming = kind && [
    button("Teach it", teach, { class: !options.length && !counted && "primary" }),
    known.length > 0 && button("One I entered", pick),
  ];
  const shown = asking(
    picture(),
    text,
    choices(options, answer),
    naming,
    button(counted ? "Skip" : "No card", () => answer(null)),
  );
  shown.classList.add("card-question");
  return shown;
}

export function showWaitingCards() {
  const { match } = current();
  const lead = "Play has gone on without their names. Tell them now, or later on the Cards page.";
  const cards = match?.cards_waiting.map((card) => cardQuestion(match, card, true));
  sheet("Cards to name", el("p", { class: "dim" }, lead), cards);
}

/** @param {NonNullable<Match["map_proposal"]>} proposal */
function mapProposal({ number, text, at, step }) {
  const answer = (/** @type {boolean} */ accept) => () => send("/api/map-proposal", { number, accept });
  const picture = closeUp(`/api/board.jpg?photo=${current().table.photo}`, at, step);
  return asking(
    picture,
    text,
    button("Add it to the map", answer(true), { class: "primary" }),
    button("No", answer(false)),
  );
}

/** @param {NonNullable<State["pile"]>} pile */
function pileProposal({ number, text, picture, options }) {
  const answer = (/** @type {string | null} */ place) => send("/api/piles", { number, place });
  return asking(
    closeUp(picture),
    text,
    choices(options, (index) => answer(options[index].place)),
    button("No", () => answer(null)),
  );
}

/**
 * @param {State} state
 * @param {Match} match
 * @returns {Ask[]}
 */
export function cameraAsks({ pile }, match) {
  const { question: asked, card_question: card, card_number: number, map_proposal: mend } = match;
  return [
    asked && { about: `question ${asked.number}`, shows: asked, make: () => question(asked) },
    card &&
      !card.counted && {
        about: `card ${number}`,
        shows: [card, match.deck],
        make: () => cardQuestion(match, { ...card, number }, false),
      },
    mend && { about: `map ${mend.number}`, quiet: true, make: () => mapProposal(mend) },
    pile && { about: `pile ${pile.number}`, shows: pile, quiet: true, make: () => pileProposal(pile) },
  ].filter((ask) => !!ask);
}
