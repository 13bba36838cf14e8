// The count-up form and the result. The server does the sums.

import { icon } from "../game/icons.js";
import { post } from "../lib/api.js";
import { button, el, fill } from "../lib/dom.js";

/** @import { Entry, Result, Tally } from "./types.js" */

/** @param {Tally} tally */
export function score(tally) {
  return /** @type {Promise<Result>} */ (post("/api/games/curse/score", tally));
}

/** @param {Result} result */
export function podium({ scores, winners, parts }) {
  const rank = (/** @type {string} */ name) => scores[name] + (winners.includes(name) ? 0.5 : 0);
  const places = Object.keys(scores).sort((a, b) => rank(b) - rank(a));
  const tied = places.length > winners.length && scores[places[winners.length]] === scores[places[0]];
  const line = (/** @type {string} */ name) => {
    const earned = Object.entries(parts[name]).filter(([, points]) => points);
    const shown = earned.map(([part, points]) => el("span", {}, icon(part.replace(/s$/, ""), null, part), points));
    return el(
      "li",
      { class: winners.includes(name) && "winner" },
      el("b", {}, name),
      el("div", { class: "row" }, shown),
      el("strong", {}, scores[name]),
    );
  };
  return [
    el(
      "h1",
      { class: "verdict" },
      icon("gold"),
      `${winners.join(" and ")} ${winners.length > 1 ? "share the win" : "wins"}!`,
    ),
    tied && el("p", { class: "dim" }, "Level on points, so the helipad decides."),
    el("ol", { class: "podium" }, places.map(line)),
  ];
}

/**
 * Edits the tally in place.
 * @param {Tally} tally
 * @param {boolean} nameable
 */
export function tallyForm(tally, nameable) {
  const problem = el("p", { class: "warning", role: "status" });
  const totals = tally.players.map(() => el("strong"));
  /** @type {(() => void)[]} */
  const painters = [];
  let asked = 0;
  const changed = async () => {
    for (const paint of painters) paint();
    const mine = ++asked;
    const answer = await score(tally).catch((/** @type {Error} */ error) => error);
    if (mine !== asked) return;
    problem.textContent = answer instanceof Error ? answer.message : "";
    tally.players.forEach(({ name }, index) => {
      totals[index].textContent = answer instanceof Error ? "?" : String(answer.scores[name.trim()]);
    });
  };

  /**
   * @param {Entry} entry
   * @param {string | null} picture
   * @param {string} label
   * @param {Record<string, any>} holder
   * @param {string} field
   */
  const stepper = (entry, picture, label, holder, field) => {
    const count = el("output");
    const step = (/** @type {number} */ by) => () => {
      holder[field] = Math.max(0, holder[field] + by);
      changed();
    };
    const [fewer, more] = [button("−", step(-1)), button("+", step(1))];
    painters.push(() => {
      fill(count, holder[field]);
      fewer.setAttribute("aria-label", `${entry.name}: fewer ${label}`);
      more.setAttribute("aria-label", `${entry.name}: more ${label}`);
    });
    return el("div", { class: "stepper" }, el("span", {}, picture && icon(picture), label), fewer, count, more);
  };

  /**
   * @param {Entry} entry
   * @param {"heart" | "penny" | "aboard"} field
   * @param {string} label
   */
  const toggle = (entry, field, label) => {
    const flip = () => {
      const on = !entry[field];
      if (field !== "aboard") for (const other of tally.players) other[field] = false;
      entry[field] = on;
      changed();
    };
    const switcher = button([icon(field === "aboard" ? "copter" : field), label], flip);
    painters.push(() => switcher.setAttribute("aria-pressed", String(entry[field])));
    return switcher;
  };

  const columns = tally.players.map((entry, index) => {
    const oninput = (/** @type {{target: HTMLInputElement}} */ event) => {
      entry.name = event.target.value;
      changed();
    };
    const name = nameable
      ? el("input", { value: entry.name, "aria-label": "Name", maxlength: 40, oninput })
      : el("h2", {}, entry.name);
    return el(
      "article",
      { class: "entry" },
      el("header", {}, name, totals[index]),
      Object.keys(entry.treasures).map((kind) => stepper(entry, kind, kind, entry.treasures, kind)),
      stepper(entry, "snapshot", "snapshots", entry, "snapshots"),
      el(
        "div",
        { class: "row" },
        toggle(entry, "heart", "Heart"),
        toggle(entry, "penny", "Penny"),
        toggle(entry, "aboard", "Aboard"),
      ),
      el(
        "details",
        {},
        el("summary", {}, "For a tie"),
        stepper(entry, null, "order back at the helipad (0: never)", entry, "helipad_order"),
        stepper(entry, null, "steps from the helipad", entry, "steps_from_helipad"),
      ),
    );
  });
  changed();
  return [el("div", { class: "entries" }, columns), problem];
}
