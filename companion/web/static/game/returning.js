// One tap for the people who have played before: a whole line-up again, or a name at a time.
import { post } from "../lib/api.js";
import { button, el, once, toast } from "../lib/dom.js";
import { icon } from "./icons.js";

/** @import { Summary } from "./types.js" */

const [MOST_LINE_UPS, MOST_NAMES] = [3, 12];

/**
 * Each starts at once, with the figures and house rules that they had last time.
 * @param {Summary[]} matches of this game, latest first
 * @param {number | null} onScreen the match that the station had when this page opened
 */
export function lineUps(matches, onScreen) {
  /** @type {Map<string, number>} */
  const latest = new Map();
  for (const { id, players } of matches) {
    const names = players.map(({ name }) => name).join(", ");
    if (!latest.has(names) && latest.size < MOST_LINE_UPS) latest.set(names, id);
  }
  const buttons = [...latest].map(([names, id]) => {
    const start = () => post(`/api/history/${id}/rematch`, { match: onScreen }).then(() => location.assign("/"));
    const again = button(el("span", {}, icon("clockwise"), ` ${names}`), () => once(again, start), {
      class: "primary",
    });
    return again;
  });
  return buttons.length > 0 && [el("h2", {}, "Same as before"), el("div", { class: "choices" }, buttons)];
}

/** @param {HTMLElement} form any game's seating */
export function nameFields(form) {
  return [...form.querySelectorAll("input")].filter((input) => input.matches("[aria-label^='Name of']"));
}

/**
 * @param {HTMLElement} form
 * @param {number} count nothing changes if the game is not for so many
 */
function laySeats(form, count) {
  [...form.querySelectorAll("button")].find((each) => each.textContent === `${count} players`)?.click();
}

/**
 * Carries typed names over from another game's form, as many as this game has seats for.
 * @param {string[]} names by seat; some may be empty
 * @param {HTMLElement} form
 */
export function seatAll(names, form) {
  if (!names.some(Boolean)) return;
  for (let count = 2; count <= names.length; count += 1) laySeats(form, count);
  for (const [seat, field] of nameFields(form).entries()) field.value = names[seat] ?? "";
}

/**
 * A tap seats a name in the first free place, or takes it off again.
 * @param {string[]} names
 * @param {HTMLElement} form
 */
export function nameButtons(names, form) {
  const seatOf = (/** @type {string} */ name) =>
    nameFields(form).find((input) => input.value.trim().toLowerCase() === name.toLowerCase());
  const addSeat = () => {
    laySeats(form, nameFields(form).length + 1);
    return seatOf("");
  };
  const seat = (/** @type {string} */ name) => () => {
    const taken = seatOf(name);
    const input = taken ?? seatOf("") ?? addSeat();
    if (!input) return toast("Every seat is taken.");
    input.value = taken ? "" : name;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const buttons = names.slice(0, MOST_NAMES).map((name) => button(name, seat(name), { class: "name" }));
  const mark = () => {
    for (const [index, each] of buttons.entries()) each.setAttribute("aria-pressed", String(!!seatOf(names[index])));
  };
  form.addEventListener("input", mark);
  form.addEventListener("click", mark);
  mark();
  return buttons.length > 0 && el("div", { class: "row", role: "group", "aria-label": "Returning players" }, buttons);
}
