// The count-up form. It keeps nothing: it shows a tally, and says what was tapped.

import { icon } from "../game/icons.js";
import { button, el, fill } from "../lib/dom.js";
import { tellApart } from "../lib/names.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Entry, Form, Tally } from "./types.js" */
/** @typedef {(seat: number, field: string, next: (old: any) => number | boolean) => void} Change */

/**
 * @param {Entry} entry
 * @param {string} field
 * @returns {Record<string, any>} the entry, or its treasures
 */
export function holderOf(entry, field) {
  return field in entry ? entry : entry.treasures;
}

/**
 * @param {Form} form
 * @param {Tally} tally
 * @param {Change} change
 * @param {{name?: (seat: number) => Node, more: (seat: number, fields: import("./types.js").Fields) => Child}} own
 */
export function tallyForm(form, tally, change, own) {
  /** @type {((tally: Tally, scores: Record<string, number> | null) => void)[]} */
  const painters = [];
  const names = tally.players.map(({ name }) => name);

  const columns = tally.players.map((entry, seat) => {
    /** @type {import("./types.js").Fields} */
    const fields = {
      stepper(picture, label, field, least = 0) {
        const step = (/** @type {number} */ by) => () => change(seat, field, (old) => Math.max(least, old + by));
        const [fewer, more] = [-1, 1].map((by) => button(by < 0 ? "−" : "+", step(by), { "data-repeats": true }));
        const count = el("output");
        painters.push(({ players }) => {
          fill(count, holderOf(players[seat], field)[field]);
          fewer.setAttribute("aria-label", `${players[seat].name}: fewer ${label}`);
          more.setAttribute("aria-label", `${players[seat].name}: more ${label}`);
        });
        return el("div", { class: "stepper" }, el("span", {}, picture && icon(picture), label), fewer, count, more);
      },
      toggle(picture, label, field) {
        const switcher = button([icon(picture), label], () => change(seat, field, (old) => !old));
        painters.push(({ players }) => switcher.setAttribute("aria-pressed", String(players[seat][field])));
        return switcher;
      },
    };
    const total = el("strong");
    painters.push(({ players }, scores) => fill(total, scores?.[players[seat].name.trim()] ?? "?"));
    const header = el("header", {}, own.name?.(seat) ?? el("h2", {}, tellApart(entry.name, names)), total);
    return el("article", { class: "entry" }, header, form.fields(fields), own.more(seat, fields));
  });

  /** @type {typeof painters[0]} The buttons stay where they are, under the fingers that are counting. */
  const show = (shown, scores) => {
    for (const paint of painters) paint(shown, scores);
  };
  return { entries: el("div", { class: "entries", "data-entries": columns.length }, columns), show };
}
