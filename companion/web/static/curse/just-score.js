// The count-up form on its own, for a game that was played without Emberwatch.
import { button, byId, el, fill, sheet, toast } from "../lib/dom.js";
import { podium, score, tallyForm } from "./tally.js";

/** @type {import("./types.js").Entry[]} */
const everyone = [1, 2, 3, 4].map((number) => ({
  name: `Player ${number}`,
  treasures: { red: 0, blue: 0, gold: 0 },
  heart: false,
  penny: false,
  aboard: false,
  snapshots: 0,
  helipad_order: 0,
  steps_from_helipad: 0,
}));

/** @param {number} count */
function draw(count) {
  const tally = { players: everyone.slice(0, count) };
  const reveal = () => score(tally).then((result) => sheet("The result", podium(result)), toast);
  fill(
    byId("form"),
    el(
      "div",
      { class: "row" },
      [2, 3, 4].map((n) => button(`${n} players`, () => draw(n), { "aria-pressed": n === count })),
    ),
    tallyForm(tally, true),
    button("Who won?", reveal, { class: "primary big" }),
  );
}

draw(2);
