// The history: past games with their wins, records and head-to-head, or one game turn by turn.
import { icon } from "../game/icons.js";
import { ask } from "../lib/api.js";
import { button, byId, el, fill, toast } from "../lib/dom.js";
import { duels, records, wins } from "./honours.js";
import { goOn, lookBack, when } from "./match.js";

/** @import { History, Summary } from "../game/types.js" */

const PAGE = 12;
const asked = new URLSearchParams(location.search);
/** @type {Map<string, string>} the title of each game that has been played */
let played = new Map();

/** @param {Summary} match */
function entry({ id, title, started, finished, turns, players }) {
  const placed = [...players].sort(
    (a, b) => (a.place ?? 0) - (b.place ?? 0) || Number(b.won) - Number(a.won) || (b.score ?? 0) - (a.score ?? 0),
  );
  const names = placed.map(({ name, score, won }) =>
    el("span", { class: won && "won" }, won && icon("cup", null, "Winner"), name, score !== null && el("b", {}, score)),
  );
  return el(
    "li",
    {},
    el(
      "a",
      { class: "past", href: `/history?match=${id}` },
      el("span", { class: "row" }, el("b", {}, title), el("small", {}, when(started))),
      el("span", { class: "row names" }, names),
      !finished && el("small", {}, `Unfinished, at turn ${turns}`),
    ),
    !finished && goOn(id),
  );
}

/** @param {Summary[]} matches */
function games(matches) {
  const list = el("ol", { class: "games" });
  const more = button("Earlier games", () => extend());
  const extend = () => {
    list.append(...matches.slice(list.children.length, list.children.length + PAGE).map(entry));
    more.hidden = list.children.length >= matches.length;
  };
  extend();
  return el("section", { class: "panel stack" }, el("h2", {}, "Games"), list, more);
}

function nothingYet() {
  return el(
    "section",
    { class: "panel stack narrow" },
    el("img", { class: "hero", src: "/static/art/island.svg", alt: "" }),
    el("p", {}, "No games yet. Every real game is kept here as you play it; practice games are not."),
    el("a", { class: "button primary", href: "/new" }, "New game"),
  );
}

/** @param {string} game */
async function overview(game) {
  /** @type {History} */
  const history = await ask(`/api/history?game=${encodeURIComponent(game)}`);
  const { matches, unreadable } = history;
  if (!game) played = new Map(matches.map((match) => [match.game, match.title]));
  const filters = (played.size > 1 ? [["", "All games"], ...played] : []).map(([name, title]) =>
    button(title, () => overview(name).catch(toast), { "aria-pressed": name === game }),
  );
  const exports = ["csv", "json"].map((kind) =>
    el("a", { class: "button", href: `/api/history.${kind}` }, `Export ${kind.toUpperCase()}`),
  );
  const honours = [wins(history.wins), records(history.records), duels(history.head_to_head)];
  fill(
    byId("history"),
    el("div", { class: "row" }, el("h1", {}, "History"), el("div", { class: "row" }, filters)),
    unreadable.length > 0 &&
      el("p", { class: "warning" }, `These games are damaged and left out: number ${unreadable.join(", ")}.`),
    matches.length
      ? el(
          "div",
          { class: "columns" },
          games(matches),
          el("div", { class: "stack" }, honours, el("div", { class: "choices" }, exports)),
        )
      : nothingYet(),
  );
}

const match = asked.get("match");
(match ? lookBack(Number(match)) : overview("")).catch((/** @type {Error} */ error) =>
  fill(byId("history"), el("h1", {}, "History"), el("p", { class: "warning" }, error.message)),
);
