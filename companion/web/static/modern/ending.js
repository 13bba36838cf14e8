// The count-up at the end of a game. It is part of the match: each tap is stored, shared and can be undone.
import { guessRows } from "../game/guesses.js";
import { act, current } from "../game/live.js";
import { bump } from "../island/bump.js";
import { row } from "../island/prompts.js";
import { button, el } from "../lib/dom.js";
import { pointsButton } from "./points.js";
import { holderOf, tallyForm } from "./tally.js";

/** @import { Form, Match, Tally, View } from "./types.js" */

/** @type {Promise<unknown>} */
let sending = Promise.resolve();
/** @type {(tally: Tally, scores: Record<string, number> | null) => void} */
let show = () => {};

/**
 * People tap + faster than the server answers, so each tap waits for the one before.
 * @param {(view: View) => import("../game/types.js").Action} action
 */
function inTurn(action) {
  sending = sending.then(() => current().match?.view.phase === "counting" && act(action(current().match?.view)));
}

/** @type {import("./tally.js").Change} */
function change(player, field, next) {
  inTurn(({ tally }) => ({ type: "count", player, field, value: next(holderOf(tally.players[player], field)[field]) }));
}

/**
 * @param {Form} form
 * @param {View} view
 */
function countUp(form, { tally }) {
  const more = (/** @type {number} */ seat) => el("div", { id: `other-${seat}`, class: "stack" });
  const made = tallyForm(form, tally, change, { more });
  show = made.show;
  return el(
    "section",
    { class: "panel stack wide counting" },
    el(
      "div",
      { class: "row" },
      el("h1", {}, "Count up"),
      el("p", { class: "dim" }, "Lay out what you hold, and change whatever is different."),
    ),
    el("div", { id: "unsure", class: "stack" }),
    made.entries,
    el("div", { id: "last-word", class: "stack" }),
  );
}

/** @param {View} view */
function lastWord({ questions, count_up: { ready, why } }) {
  if (!ready) return questions.length ? row(questions[0], true) : el("p", { class: "warning", role: "status" }, why);
  const reveal = button("Who won?", () => inTurn(() => ({ type: "count_up" })), { class: "primary big" });
  return [questions.length > 0 && row(questions[0], true), reveal];
}

/**
 * What takes the table's place in both modern games: putting things back after a bump, and the count-up.
 * @param {Form} form
 * @param {Match} match
 * @param {import("../game/types.js").Part} part
 */
export function bumpOrCountUp(form, match, part) {
  const { view } = match;
  if (match.bump) part("whole", match.bump, () => bump(match));
  if (match.bump || view.phase !== "counting") return !!match.bump;
  part("whole", "count-up", () => countUp(form, view));
  show(view.tally, view.count_up.scores);
  const unsure = match.guesses.filter(({ scores }) => scores);
  part(
    "unsure",
    unsure,
    () => unsure.length > 0 && [el("h2", {}, "Check these first: the camera had to guess"), ...guessRows(unsure)],
  );
  view.players.forEach(({ name, figures, other_points }, seat) => {
    const given = Object.entries(other_points || {}).map(([why, points]) => el("small", {}, `${why}: ${points}`));
    part(`other-${seat}`, other_points, () => [...given, pointsButton(figures[0], name)]);
  });
  part("last-word", [view.questions, view.count_up.ready, view.count_up.why], () => lastWord(view));
  return true;
}
