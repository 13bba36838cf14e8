// The count-up form. The server does the sums.

import { icon } from "../game/icons.js";
import { post } from "../lib/api.js";
import { button, el, fill } from "../lib/dom.js";

/** @import { Form, Result, Tally } from "./types.js" */

const quickly = { "data-repeats": true };

/**
 * @param {Form} form
 * @param {Tally} tally
 */
export function score({ game }, tally) {
  return /** @type {Promise<Result>} */ (post(`/api/games/${game}/score`, tally));
}

/**
 * Edits the tally in place.
 * @param {Form} form
 * @param {Tally} tally
 * @param {{nameable?: boolean, secret?: boolean}} how with `secret`, the totals wait for the ending
 */
export function tallyForm(form, tally, { nameable, secret }) {
  const problem = el("p", { class: "warning", role: "status" });
  const totals = tally.players.map(() => el("strong"));
  /** @type {(() => void)[]} */
  const painters = [];
  let asked = 0;
  const changed = async () => {
    for (const paint of painters) paint();
    const mine = ++asked;
    const answer = await score(form, tally).catch((/** @type {Error} */ error) => error);
    if (mine !== asked) return;
    problem.textContent = answer instanceof Error ? answer.message : "";
    tally.players.forEach(({ name }, index) => {
      totals[index].textContent = answer instanceof Error || secret ? "?" : String(answer.scores[name.trim()]);
    });
  };

  /**
   * @param {Tally["players"][0]} entry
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
    const [fewer, more] = [button("−", step(-1), quickly), button("+", step(1), quickly)];
    painters.push(() => {
      fill(count, holder[field]);
      fewer.setAttribute("aria-label", `${entry.name}: fewer ${label}`);
      more.setAttribute("aria-label", `${entry.name}: more ${label}`);
    });
    return el("div", { class: "stepper" }, el("span", {}, picture && icon(picture), label), fewer, count, more);
  };

  /**
   * @param {Tally["players"][0]} entry
   * @param {string} picture
   * @param {string} label
   * @param {string} field
   * @param {boolean} unique only one player can have it
   */
  const toggle = (entry, picture, label, field, unique = true) => {
    const flip = () => {
      const on = !entry[field];
      if (unique) for (const other of tally.players) other[field] = false;
      entry[field] = on;
      changed();
    };
    const switcher = button([icon(picture), label], flip);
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
      form.fields(entry, { stepper: stepper.bind(null, entry), toggle: toggle.bind(null, entry) }),
    );
  });
  changed();
  return [el("div", { class: "entries" }, columns), problem];
}
