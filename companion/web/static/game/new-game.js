// Who plays, with which figures, and by which house rules.
import { ask, post } from "../lib/api.js";
import { button, byId, closeSheet, el, fill, sheet, toast } from "../lib/dom.js";
import { icon } from "./icons.js";

/** @import { State } from "./types.js" */
/** @typedef {{title: string, default: boolean | number, minimum?: number, maximum?: number}} HouseRule */

/** @param {Record<string, HouseRule>} rules */
function houseRules(rules) {
  const inputs = Object.entries(rules).map(([name, rule]) => {
    const flag = typeof rule.default === "boolean";
    const range = { type: "number", value: rule.default, min: rule.minimum, max: rule.maximum };
    const input = el("input", flag ? { type: "checkbox", checked: rule.default } : range);
    return {
      name,
      label: el("label", { class: "rule" }, input, rule.title),
      read: () => (flag ? input.checked : Number(input.value)),
    };
  });
  return {
    form: el(
      "details",
      {},
      el("summary", {}, "House rules"),
      inputs.map(({ label }) => label),
    ),
    read: () => Object.fromEntries(inputs.map(({ name, read }) => [name, read()])),
  };
}

/**
 * @param {State} state
 * @param {{colours: string[], house: Record<string, HouseRule>}} game
 */
function form({ table, match, practice }, game) {
  const palette = practice
    ? table.figures
    : [...new Set([...table.figures, "red", "blue", "yellow", "green", ...game.colours])];
  const colours = palette.slice(0, 4);
  const names = colours.map((_, index) => el("input", { "aria-label": `Name of player ${index + 1}`, maxlength: 40 }));
  const house = houseRules(game.house);
  const withMap = el("input", { type: "checkbox", checked: true });
  const [counts, seats] = [el("div", { class: "row" }), el("div", { class: "stack" })];
  let count = 3;
  const slots = (/** @type {number} */ seat) => (count === 2 ? [seat, seat + 2] : [seat]);

  const recolour = (/** @type {number} */ slot) => {
    const pick = (/** @type {string} */ colour) => () => {
      if (colours.includes(colour)) colours[colours.indexOf(colour)] = colours[slot];
      colours[slot] = colour;
      closeSheet();
      draw(count);
    };
    sheet(
      "Which figure?",
      el(
        "div",
        { class: "row" },
        palette.map((colour) => button([icon("standing", colour), colour], pick(colour))),
      ),
    );
  };
  const draw = (/** @type {number} */ players) => {
    count = players;
    fill(
      counts,
      [2, 3, 4].map((n) => button(`${n} players`, () => draw(n), { "aria-pressed": n === count })),
    );
    const rows = names.slice(0, count).map((name, seat) => {
      name.placeholder = count === 2 ? `Player ${seat + 1}` : colours[seat][0].toUpperCase() + colours[seat].slice(1);
      return el(
        "div",
        { class: "row" },
        name,
        slots(seat).map((slot) => button([icon("standing", colours[slot]), colours[slot]], () => recolour(slot))),
      );
    });
    fill(seats, rows);
  };
  const start = async () => {
    const players = names.slice(0, count).map((name, seat) => ({
      name: name.value.trim() || name.placeholder,
      figures: slots(seat).map((slot) => colours[slot]),
    }));
    await post("/api/matches", { game: "curse", setup: { players, house: house.read() }, map: withMap.checked });
    location.assign("/");
  };
  draw(count);
  const unfinished = match && match.view.phase !== "over";
  return [
    practice && el("p", {}, el("span", { class: "badge" }, "Practice")),
    counts,
    el("p", { class: "dim" }, "Youngest first, then round the table. Names are optional."),
    seats,
    table.map && el("label", { class: "rule" }, withMap, "Play with the map"),
    house.form,
    unfinished &&
      !practice &&
      el(
        "p",
        { class: "warning" },
        "A game is under way. Starting leaves it unfinished. ",
        el("a", { href: "/" }, "Go back to it"),
      ),
    button("Start", () => start().catch(toast), { class: "primary big" }),
  ];
}

Promise.all([ask("/api/state"), ask("/api/games/curse")]).then(
  ([state, game]) => fill(byId("form"), form(state, game)),
  toast,
);
