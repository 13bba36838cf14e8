// Which game, who plays, and by which house rules.
import { ask, post } from "../lib/api.js";
import { button, byId, el, fill, toast } from "../lib/dom.js";
import { GAMES } from "./games.js";

/** @import { About, State } from "./types.js" */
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
 * @param {string} game
 */
async function draw(state, game) {
  const { match, practice } = state;
  /** @type {About} */
  const about = await ask(`/api/games/${game}`);
  const [seating, house] = [GAMES[game].seating(about, !!practice), houseRules(about.house)];
  const start = async () => {
    const chosen = seating.read();
    await post("/api/matches", { game, ...chosen, setup: { ...chosen.setup, house: house.read() } });
    location.assign("/");
  };
  const games = Object.entries(GAMES).map(([name, { title }]) =>
    button(title, () => draw(state, name).catch(toast), { "aria-pressed": name === game }),
  );
  const back = el("a", { href: "/" }, "Go back to it");
  const unfinished = match && match.view.phase !== "over" && !practice;
  fill(
    byId("form"),
    practice && el("p", {}, el("span", { class: "badge" }, "Practice")),
    el("div", { class: "choices" }, games),
    seating.form,
    house.form,
    unfinished && el("p", { class: "warning" }, "A game is under way. Starting leaves it unfinished. ", back),
    button("Start", () => start().catch(toast), { class: "primary big" }),
  );
}

ask("/api/state")
  .then((state) => draw(state, state.match?.game ?? "curse"))
  .catch(toast);
