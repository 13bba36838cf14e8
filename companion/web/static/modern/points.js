// Giving or docking named points, as an expansion or a house rule may.
import { icon } from "../game/icons.js";
import { act, current } from "../game/live.js";
import { button, el, sheet, toast } from "../lib/dom.js";

const MOST = 99;

/**
 * @param {string} figure
 * @param {string} who
 */
function givePoints(figure, who) {
  /** @type {{other_points: Record<string, number>}[]} */
  const players = current().match?.view.players ?? [];
  const used = [...new Set(players.flatMap(({ other_points }) => Object.keys(other_points || {})))];
  const name = el("input", { "aria-label": "What for", placeholder: "What for", maxlength: 40, value: used[0] });
  const amount = el("input", { type: "number", inputmode: "numeric", min: 1, max: MOST, value: 1 });
  const give = (/** @type {number} */ sign) => () => {
    const points = Number(amount.value);
    if (!Number.isInteger(points) || points < 1 || points > MOST)
      return toast(`Points: a whole number from 1 to ${MOST}.`);
    return act({ type: "give_points", figure, points: sign * points, name: name.value.trim() || "Other points" });
  };
  const names = used.map((each) => button(each, () => Object.assign(name, { value: each }), { class: "name" }));
  sheet(
    `Other points for ${who}`,
    el("div", { class: "row" }, name, used.length > 1 && names, el("label", { class: "rule" }, amount, "points")),
    el("div", { class: "choices" }, button("Give them", give(1), { class: "primary" }), button("Dock them", give(-1))),
  );
}

/**
 * @param {string} figure
 * @param {string} who
 */
export function pointsButton(figure, who, label = "Other points") {
  return button([icon("star"), label], () => givePoints(figure, who), { "aria-label": `Other points for ${who}` });
}
