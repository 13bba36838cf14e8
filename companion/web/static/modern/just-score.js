// The count-up form on its own, for a game that was played without Emberwatch.
import { loadGame, TITLES } from "../game/games.js";
import { podium, verdict } from "../game/podium.js";
import { button, byId, el, fill, sheet, toast } from "../lib/dom.js";
import { score, tallyForm } from "./tally.js";

/** @import { Form, Result, Tally } from "./types.js" */

/** @type {{form: Form, everyone: Tally["players"]}[]} */
const sheets = [];

/**
 * @param {Form} form
 * @param {Result} result
 */
function outcome(form, { scores, winners, parts }) {
  const players = Object.entries(scores).map(([name, score]) => {
    const titled = Object.entries(parts[name]).map(([part, points]) => [form.titles[part] ?? part, points]);
    return { name, score, colour: null, ahead: false, parts: Object.fromEntries(titled) };
  });
  const { list, show } = podium({ players, winners, turn: 0, player: "", instruction: "" });
  show(Infinity);
  const tied = players.filter(({ score }) => score === scores[winners[0]]).length > winners.length;
  const why = tied && el("p", { class: "dim" }, `Level on points, so ${form.tie} decides.`);
  return [el("h1", { class: "verdict" }, verdict(winners)), why, list];
}

/**
 * @param {typeof sheets[0]} chosen
 * @param {number} count
 */
function draw(chosen, count) {
  const [{ form }, tally] = [chosen, { players: chosen.everyone.slice(0, count) }];
  const reveal = () => score(form, tally).then((result) => sheet("The result", outcome(form, result)), toast);
  fill(
    byId("form"),
    el(
      "div",
      { class: "row" },
      sheets.map((each) =>
        button(TITLES[each.form.game], () => draw(each, count), { "aria-pressed": each === chosen }),
      ),
      [2, 3, 4].map((n) => button(`${n} players`, () => draw(chosen, n), { "aria-pressed": n === count })),
    ),
    tallyForm(form, tally, { nameable: true }),
    button("Who won?", reveal, { class: "primary big" }),
  );
}

Promise.all(Object.keys(TITLES).map(loadGame)).then((pages) => {
  for (const { form } of pages) {
    const entry = (/** @type {number} */ number) => ({ name: `Player ${number}`, ...form?.blank() });
    if (form) sheets.push({ form, everyone: [1, 2, 3, 4].map(entry) });
  }
  draw(sheets[0], 2);
}, toast);
