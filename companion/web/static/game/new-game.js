// Which game, who plays, and by which house rules.
import { ask, post } from "../lib/api.js";
import { button, byId, el, fill, once, toast } from "../lib/dom.js";
import { gameInAddress, loadGame, TITLES } from "./games.js";
import { lineUps, nameButtons, nameFields, seatAll } from "./returning.js";

/** @import { About, GamePage, History, State } from "./types.js" */
/** @typedef {{title: string, default: boolean | number, minimum?: number, maximum?: number, needs?: string}} HouseRule */

/**
 * @param {Record<string, HouseRule>} rules
 * @param {boolean} servo
 */
function houseRules(rules, servo) {
  const offered = Object.entries(rules).filter(([, { needs }]) => servo || needs !== "servo");
  const inputs = offered.map(([name, rule]) => {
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

let light = new URLSearchParams(location.search).has("light");

function howMuch() {
  const [choices, says] = [el("div", { class: "row" }), el("p", { class: "dim" })];
  const draw = () => {
    const choice = (/** @type {string} */ label, /** @type {boolean} */ is) => {
      const pick = () => {
        light = is;
        draw();
      };
      return button(label, pick, { "aria-pressed": light === is });
    };
    fill(choices, choice("Only keep the score", true), choice("Follow every turn", false));
    fill(
      says,
      light
        ? "Tap only what changes a score or brings the end. No camera is used."
        : "Turns, cards and reminders too: by the camera, or by tap.",
    );
  };
  draw();
  return [choices, says];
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
  const servo = !!practice || !["none", "untaught"].includes(state.vulkar.state);
  const [seating, house] = [page.seating(about, !!practice), houseRules(about.house, servo)];
  const typed = nameFields(byId("form")).map(({ value }) => value.trim());
  const start = async () => {
    const chosen = seating.read();
    await post("/api/matches", {
      game,
      ...chosen,
      setup: { ...chosen.setup, house: house.read(), light: light && !practice },
    });
    location.assign("/");
  };
  const games = Object.entries(TITLES).map(([name, title]) =>
    button(title, () => draw(state, history, name).catch(toast), { "aria-pressed": name === game }),
  );
  const back = el("a", { class: "button", href: "/" }, "Go back to it");
  const unfinished = match && match.revision > 0 && match.view.phase !== "over" && !practice;
  const seats = el("div", { class: "stack" }, seating.form);
  seatAll(typed, seats);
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
    !practice && howMuch(),
    house.form,
    starter,
  );
}

// A game can be started even if the history cannot be read.
Promise.all([ask("/api/state"), ask("/api/history").catch(() => ({ matches: [], players: [] }))])
  .then(([state, history]) => draw(state, history, gameInAddress(state.match?.game)))
  .catch(toast);
