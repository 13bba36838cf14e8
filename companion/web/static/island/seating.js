// Who plays, and with which figures.
import { icon } from "../game/icons.js";
import { PAINT } from "../lib/colours.js";
import { button, closeSheet, el, fill, sheet } from "../lib/dom.js";

/**
 * @param {import("../game/types.js").About} about
 * @param {boolean} practice
 * @param {boolean} twoEach two players take two figures each
 * @param {string} first who starts
 */
export function seating(
  { figures, map, players: { least, most } },
  practice,
  twoEach = false,
  first = "Youngest first",
) {
  const palette = practice
    ? figures
    : [...new Set([...figures, "red", "blue", "yellow", "green", "purple", ...Object.keys(PAINT)])];
  const colours = palette.slice(0, most);
  const names = colours.map((_, index) => el("input", { "aria-label": `Name of player ${index + 1}`, maxlength: 40 }));
  const withMap = el("input", { type: "checkbox", checked: true });
  const [counts, seats] = [el("div", { class: "row" }), el("div", { class: "stack" })];
  const sizes = colours.map((_, index) => index + 1).filter((size) => size >= least);
  // The figures that the camera was shown are likely those that play.
  let count = !practice && sizes.includes(figures.length) ? figures.length : 3;
  const paired = () => twoEach && count === 2;
  const slots = (/** @type {number} */ seat) => (paired() ? [seat, seat + 2] : [seat]);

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
      sizes.map((n) => button(`${n} players`, () => draw(n), { "aria-pressed": n === count })),
    );
    const rows = names.slice(0, count).map((name, seat) => {
      name.placeholder = paired() ? `Player ${seat + 1}` : colours[seat][0].toUpperCase() + colours[seat].slice(1);
      return el(
        "div",
        { class: "row" },
        name,
        slots(seat).map((slot) => button([icon("standing", colours[slot]), colours[slot]], () => recolour(slot))),
      );
    });
    fill(seats, rows);
  };
  const read = () => {
    const players = names.slice(0, count).map((name, seat) => ({
      name: name.value.trim() || name.placeholder,
      figures: slots(seat).map((slot) => colours[slot]),
    }));
    return { setup: { players }, map: withMap.checked };
  };
  draw(count);
  const order = el("p", { class: "dim" }, `${first}, then round the table. Names are optional.`);
  return { form: [counts, order, seats, map && el("label", { class: "rule" }, withMap, "Play with the map")], read };
}
