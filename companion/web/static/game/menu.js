// Everything that is not part of a turn.
import { Refusal } from "../lib/api.js";
import { button, closeSheet, el, sheet, toast } from "../lib/dom.js";
import { act, current, send } from "./live.js";

/**
 * @param {string} label
 * @param {string} href
 * @param {boolean} primary
 */
export function link(label, href, primary = false) {
  return el("a", { class: primary ? "button primary" : "button", href }, label);
}

/** @param {boolean} on */
export function practise(on) {
  closeSheet();
  return send("/api/practice", { on });
}

function forgetCards() {
  const { actions, souvenirs } = current().deck;
  const forget = (/** @type {string} */ name) =>
    button(`✕ ${name}`, () => send("/api/deck/forget", { name }).then(forgetCards));
  const names = [...actions.map((card) => card.name), ...souvenirs];
  sheet("Forget a card", el("div", { class: "row" }, names.length ? names.map(forget) : "No card has been entered."));
}

async function saveFootage() {
  const response = await fetch("/api/footage.zip");
  if (!response.ok) throw new Refusal((await response.json()).error, "footage");
  el("a", { href: URL.createObjectURL(await response.blob()), download: "emberwatch-footage.zip" }).click();
}

export function menu() {
  const { match, practice, table } = current();
  sheet(
    "Menu",
    el(
      "div",
      { class: "choices" },
      link("New game", "/new"),
      match?.view.phase === "playing" && button("End this game now", () => act({ type: "finish" })),
      link("Just score it", "/score"),
      button(practice ? "Leave the practice table" : "Practice table", () => practise(!practice)),
      !practice && link("Calibrate", "/calibrate"),
      link("Teach Vul-Kar", "/vulkar"),
      button("Forget a card", forgetCards),
      !practice && table.figures.length > 0 && button("Save this game's footage", () => saveFootage().catch(toast)),
    ),
  );
}
