// One past game, turn by turn.
import { chart } from "../game/chart.js";
import { loadGame } from "../game/games.js";
import { icon } from "../game/icons.js";
import { bgStatsLink, podium, verdict } from "../game/podium.js";
import { highlights, showReplay } from "../game/replay.js";
import { ask, post } from "../lib/api.js";
import { paint, seatColour } from "../lib/colours.js";
import { button, byId, el, fill, once, sheet } from "../lib/dom.js";

/** @import { LookBack } from "../game/types.js" */

/** @param {string} started */
export function when(started) {
  return new Date(started).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric" });
}

/**
 * @param {string} label
 * @param {string} path within the history's API
 * @param {string} next the page to go to
 * @param {boolean} primary
 */
function order(label, path, next, primary = true) {
  const request = () => post(`/api/history/${path}`).then(() => location.assign(next));
  const pressed = button(label, () => once(pressed, request), { class: primary && "primary" });
  return pressed;
}

/** @param {number} id */
export function goOn(id) {
  return order("Go on with it", `${id}/reopen`, "/");
}

/** @param {LookBack} past */
function turnByTurn({ turns, standing: { players } }) {
  const rows = turns.map(({ number, player, story, scores }) => {
    const seat = players.findIndex(({ name }) => name === player);
    const points = scores.map(
      (score, index) => score !== null && el("span", {}, players[index].name, el("b", {}, score)),
    );
    return el(
      "li",
      { style: `--who: ${paint(seatColour(seat, players[seat].colour))}` },
      el("h3", {}, `Turn ${number}: ${player}`),
      el("p", {}, story.join(" ")),
      el("div", { class: "row names dim" }, points),
    );
  });
  return el("section", { class: "panel" }, el("h2", {}, "Turn by turn"), el("ol", { class: "turns" }, rows));
}

/** @param {number} id */
export async function lookBack(id) {
  /** @type {LookBack} */
  const past = await ask(`/api/history/${id}`);
  const { victory } = await loadGame(past.game);
  const { list, show } = podium(past.standing);
  show(Number.POSITIVE_INFINITY);
  const really = order("Delete it", `${id}/forget`, "/history");
  const forget = () => sheet("Delete this game?", el("p", {}, "Its wins, records and replays go with it."), really);
  const outcome = el(
    "section",
    { class: "panel stack" },
    el("h2", {}, past.finished ? verdict(past.standing.winners, victory) : "Unfinished"),
    list,
    chart(past),
    el(
      "div",
      { class: "choices" },
      past.finished ? order("Rematch", `${id}/rematch`, "/") : goOn(id),
      past.finished && order("Reopen to correct", `${id}/reopen`, "/", false),
      past.bgstats && bgStatsLink(past.bgstats),
      button("Delete", forget),
    ),
    past.highlights.length > 0 && highlights(id, past.highlights),
    past.replays.map((replay) => button([icon("play"), replay.title], () => showReplay(replay))),
  );
  fill(
    byId("history"),
    el("div", { class: "row" }, el("h1", {}, past.title), el("a", { class: "button", href: "/history" }, "All games")),
    el("div", { class: "columns" }, outcome, turnByTurn(past)),
  );
}
