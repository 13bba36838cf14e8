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
  // Beside the hauls there is room for pictures only. Buttons that share a picture need their words all the same.
  const alike = (/** @type {Option} */ one) => options.some((other) => other !== one && other.icon === one.icon);
  const [wordy, plain] = [options.filter(alike), options.filter((option) => !alike(option))];
  const isTreasure = (/** @type {Option} */ { actions }) => actions[0].type === "take_treasure";
  const single = (/** @type {Option} */ option) => choice(option, text, hauls.length < 3);
  const more = () =>
    sheet(
      text,
      el(
        "div",
        { class: "choices" },
        wordy.map((option) => choice(option)),
      ),
    );
  return el(
    "div",
    { class: "seat", style: `--who: ${paint(seatColour(index, figure))}` },
    el("b", {}, brief(text)),
    el(
      "div",
      { class: "row" },
      plain.filter(isTreasure).map(single),
      hauls.map((haul) => choice(haul, text, false)),
      plain.filter((option) => !isTreasure(option)).map(single), // these come and go, so they are last
      wordy.length > 0 &&
        button([wordy[0].icon && icon(wordy[0].icon), "…"], more, {
          "aria-label": `${text}: ${wordy[0].label}, or other`,
        }),
      lost.length > 0 &&
        button("Lost", () => howLost(seat), { class: "lost", "aria-label": `${text}: lost something` }),
    ),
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
