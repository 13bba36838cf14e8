// Light play: a row of buttons for each player, for what changes a score. There are no turns to show.
import { paint, seatColour } from "../lib/colours.js";
import { button, el, sheet } from "../lib/dom.js";
import { icon } from "./icons.js";
import { act } from "./live.js";
import { brief } from "./players.js";

/** @import { Option, Part } from "./types.js" */
/** @typedef {{text: string, figure: string | null, options: Option[]}} Offer */
/** @typedef {Option & {icons?: string[]}} Choice with `icons`, several things at once */
/** @typedef {Offer & {hauls: Choice[], lost: Offer[]}} Seat */
/** @typedef {{rows: Seat[], table: Option[], now: Offer[]}} Light */

/** The parts that light play draws in the game's stead. */
export const LIGHT_PARTS = ["banner", "prompts", "cards"];

/**
 * @param {Choice} choice
 * @param {string} whose
 * @param {boolean} worded
 */
function choice({ label, icon: picture, icons, colour, actions }, whose = "", worded = true) {
  const pictures = (icons ?? (picture ? [picture] : [])).map((each) => icon(each, colour));
  const look = {
    class: icons && "haul-of",
    "aria-label": whose ? `${whose}: ${label}`.replace("::", ":") : label,
    title: label,
  };
  return button(
    [...pictures, (worded || !pictures.length) && el("span", {}, brief(label))],
    () => act(...actions),
    look,
  );
}

/** @param {Seat} seat */
function howLost({ text, lost }) {
  const rows = lost.map((way) =>
    el(
      "div",
      { class: "row" },
      el("b", {}, way.figure && icon("standing", way.figure), way.text),
      way.options.map((option) => choice(option, way.text)),
    ),
  );
  sheet(`What did ${text} lose?`, rows);
}

/**
 * @param {Seat} seat
 * @param {number} index
 */
function row(seat, index) {
  const { text, figure, options, hauls, lost } = seat;
  const isTreasure = (/** @type {Option} */ { actions }) => actions[0].type === "take_treasure";
  const isBoarding = (/** @type {Option} */ { actions }) => typeof actions[0].snapshots === "number";
  const single = (/** @type {Option} */ option) => choice(option, text, hauls.length < 3); // or there is no room
  const boarding = options.filter(isBoarding).map(({ label, actions }) =>
    button([icon("snapshot"), String(actions[0].snapshots)], () => act(...actions), {
      "aria-label": `${text}: ${label}`,
    }),
  );
  return el(
    "div",
    { class: "seat", style: `--who: ${paint(seatColour(index, figure))}` },
    el("b", {}, brief(text)),
    el(
      "div",
      { class: "row" },
      options.filter(isTreasure).map(single),
      hauls.map((haul) => choice(haul, text, false)),
      options.filter((option) => !isTreasure(option) && !isBoarding(option)).map(single), // these come and go
      lost.length > 0 &&
        button("Lost", () => howLost(seat), { class: "lost", "aria-label": `${text}: lost something` }),
    ),
    boarding.length > 0 && el("div", { class: "row boarding" }, icon("copter"), "Aboard with", boarding),
  );
}

/**
 * One tap for a marble sent by whoever picked something up last.
 * @param {Offer[]} offers
 * @param {string} by
 */
function justNow(offers, by) {
  const groups = offers.map(({ text, figure, options }) =>
    el(
      "div",
      { class: "victim" },
      icon(figure ? "fallen" : "ember", figure, text),
      options.map((option) => choice(option, text, false)),
    ),
  );
  return el("div", { class: "hand" }, offers.length > 0 && el("span", {}, icon("standing", by), "hits"), groups);
}

/**
 * @param {import("./types.js").Match<{light: Light, turn: {instruction: string, figure: string}}>} match
 * @param {Part} part
 */
export function light(
  {
    view: {
      light: { rows, table, now },
      turn,
    },
  },
  part,
) {
  const words = el("div", {}, el("p", { tabindex: 0 }, turn.instruction));
  part("banner", [table, turn.instruction], () =>
    el(
      "div",
      { class: "turn", style: "--who: var(--line)" },
      words,
      table.map((option) => choice(option)),
    ),
  );
  part("prompts", rows, () => rows.map(row));
  part("cards", now, () => rows.some(({ hauls }) => hauls.length) && justNow(now, turn.figure));
}
