// Who plays, with which hand, and whether the Storm comes.
import { icon } from "../game/icons.js";
import { button, el, fill } from "../lib/dom.js";

const COUNTS = [2, 3, 4, 5, 6];

export function seating() {
  const seats = [1, ...COUNTS].map((number) => {
    const name = el("input", {
      "aria-label": `Name of player ${number}`,
      placeholder: `Player ${number}`,
      maxlength: 40,
    });
    const left = el("input", { type: "checkbox", "aria-label": `Player ${number} is left-handed` });
    return { name, left, row: el("div", { class: "row" }, name, el("label", { class: "rule" }, left, "Left-handed")) };
  });
  const storm = el("input", { type: "checkbox", checked: true });
  const [counts, rows] = [el("div", { class: "row" }), el("div", { class: "stack" })];
  let count = 3;
  const draw = (/** @type {number} */ players) => {
    count = players;
    fill(
      counts,
      COUNTS.map((n) => button(`${n} players`, () => draw(n), { "aria-pressed": n === count })),
    );
    fill(
      rows,
      seats.slice(0, count).map(({ row }) => row),
    );
  };
  draw(count);
  const read = () => {
    const players = seats.slice(0, count).map(({ name, left }) => ({
      name: name.value.trim() || name.placeholder,
      handed: left.checked ? "left" : "right",
    }));
    return { setup: { players, storm: storm.checked } };
  };
  const order = el("p", { class: "dim" }, "Whoever last went camping first, then clockwise. Names are optional.");
  return {
    form: [counts, order, rows, el("label", { class: "rule" }, storm, icon("storm"), "With the Storm cards")],
    read,
  };
}
