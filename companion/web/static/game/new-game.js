// Which game, who plays, and by which house rules.
import { ask, post } from "../lib/api.js";
import { button, byId, el, fill, once, toast } from "../lib/dom.js";
import { gameInAddress, loadGame, TITLES } from "./games.js";
import { lineUps, nameButtons } from "./returning.js";

/** @import { About, GamePage, History, State } from "./types.js" */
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
 * @param {History} history
 * @param {string} game
 */
async function draw(state, history, game) {
  const { match, practice } = state;
  /** @type {[About, GamePage]} */
  const [about, page] = await Promise.all([ask(`/api/games/${game}`), loadGame(game)]);
  const [seating, house] = [page.seating(about, !!practice), houseRules(about.house)];
  const start = async () => {
    const chosen = seating.read();
    await post("/api/matches", { game, ...chosen, setup: { ...chosen.setup, house: house.read() } });
    location.assign("/");
  };
  const games = Object.entries(TITLES).map(([name, title]) =>
    button(title, () => draw(state, history, name).catch(toast), { "aria-pressed": name === game }),
  );
  const back = el("a", { class: "button", href: "/" }, "Go back to it");
  const unfinished = match && match.revision > 0 && match.view.phase !== "over" && !practice;
  const seats = el("div", { class: "stack" }, seating.form);
  const before = practice ? [] : history.matches.filter((past) => past.game === game);
  const starter = button("Start", () => once(starter, start), { class: "primary big" });
  fill(
    byId("form"),
    practice && el("p", {}, el("span", { class: "badge" }, "Practice")),
    unfinished &&
      el("p", { class: "row" }, "A game is under way. If you start another, it waits in the history.", back),
    el("div", { class: "choices" }, games),
    lineUps(before, match?.id ?? null),
    el("h2", {}, "Who plays?"),
    nameButtons(history.players, seats),
    seats,
    house.form,
    starter,
  );
}

// A game can be started even if the history cannot be read.
Promise.all([ask("/api/state"), ask("/api/history").catch(() => ({ matches: [], players: [] }))])
  .then(([state, history]) => draw(state, history, gameInAddress(state.match?.game)))
  .catch(toast);
