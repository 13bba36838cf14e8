// The count-up form on its own, for a game that was played without Emberwatch.
import { loadGame, TITLES } from "../game/games.js";
import { podium, verdict } from "../game/podium.js";
import { ask, post } from "../lib/api.js";
import { button, byId, el, fill, sheet, toast } from "../lib/dom.js";
import { holderOf, tallyForm } from "./tally.js";

/** @import { Entry, Form, Result, Tally } from "./types.js" */
/** @typedef {{form: Form, everyone: Entry[]}} Sheet as many entries as the game has seats */

/** @type {Sheet[]} */
let sheets = [];

/**
 * @param {Form} form
 * @param {object} tally
 * @returns {Promise<Result>}
 */
function score({ game }, tally) {
  return post(`/api/games/${game}/score`, tally);
}

/**
 * @param {Form} form
 * @param {Result} result
 */
function outcome(form, { scores, winners, parts }) {
  const players = Object.entries(scores).map(([name, score]) => {
    const titled = Object.entries(parts[name]).map(([part, points]) => [form.titles[part] ?? part, points]);
    return { name, score, colour: null, place: null, parts: Object.fromEntries(titled) };
  });
  const { list, show } = podium({ players, winners, turn: 0, player: "", instruction: "" });
  show(Infinity);
  const tied = players.filter(({ score }) => score === scores[winners[0]]).length > winners.length;
  const why = tied && el("p", { class: "dim" }, `Level on points, so ${form.tie} decides.`);
  return [el("h1", { class: "verdict" }, verdict(winners)), why, list];
}

/**
 * @param {Form} form
 * @param {Tally & {tie_winners?: string[]}} tally
 */
async function reveal(form, tally) {
  const result = await score(form, tally);
  if (!result.tie) return void sheet("The result", outcome(form, result));
  const answers = result.tie.options.map(({ label, tie_winners }) =>
    button(label, () => reveal(form, { ...tally, tie_winners }).catch(toast)),
  );
  sheet(result.tie.text, el("div", { class: "choices" }, answers));
}

/**
 * @param {Sheet} chosen
 * @param {number} wanted how many players
 */
function draw(chosen, wanted) {
  const [{ form, everyone }, problem] = [chosen, el("p", { class: "warning", role: "status" })];
  const tally = { players: everyone.slice(0, wanted) };
  let [asked, scores] = [0, /** @type {Result["scores"] | null} */ (null)];

  const changed = async () => {
    show(tally, scores);
    const mine = ++asked;
    const answer = await score(form, tally).catch((/** @type {Error} */ error) => error);
    if (mine !== asked) return;
    problem.textContent = answer instanceof Error ? answer.message : "";
    scores = answer instanceof Error ? null : answer.scores;
    show(tally, scores);
  };
  /** @type {import("./tally.js").Change} */
  const change = (seat, field, next) => {
    const holder = holderOf(everyone[seat], field);
    const value = next(holder[field]);
    if (form.unique.includes(field)) for (const other of everyone) other[field] = false;
    holder[field] = value;
    changed();
  };
  const name = (/** @type {number} */ seat) => {
    const field = el("input", { value: everyone[seat].name, "aria-label": "Name", maxlength: 40 });
    field.oninput = () => {
      for (const each of sheets) if (each.everyone[seat]) each.everyone[seat].name = field.value;
      changed();
    };
    return field;
  };
  const { entries, show } = tallyForm(form, tally, change, {
    name,
    more: (_, { stepper }) => stepper("star", "other points", "other_points", -99),
  });

  const sizes = everyone.slice(1).map((_, index) => index + 2);
  fill(
    byId("form"),
    el(
      "div",
      { class: "row" },
      sheets.map((each) =>
        button(TITLES[each.form.game], () => draw(each, wanted), { "aria-pressed": each === chosen }),
      ),
      sizes.map((n) => button(`${n} players`, () => draw(chosen, n), { "aria-pressed": n === tally.players.length })),
    ),
    entries,
    problem,
    button("Who won?", () => reveal(form, tally).catch(toast), { class: "primary big" }),
  );
  changed();
}

/**
 * @param {string} game
 * @returns {Promise<Sheet[]>} none for a game without points
 */
async function sheetFor(game) {
  const { form } = await loadGame(game);
  if (!form) return [];
  const { players } = await ask(`/api/games/${game}`);
  const entry = (/** @type {number} */ seat) => ({ name: `Player ${seat + 1}`, other_points: 0, ...form.blank() });
  return [{ form, everyone: Array.from({ length: players.most }, (_, seat) => entry(seat)) }];
}

Promise.all(Object.keys(TITLES).map(sheetFor)).then((found) => {
  sheets = found.flat();
  draw(sheets[0], 2);
}, toast);
