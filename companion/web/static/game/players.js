// A player's card beside the table, and names cut to fit.
import { paint } from "../lib/colours.js";
import { el } from "../lib/dom.js";
import { tellApart } from "../lib/names.js";
import { current } from "./live.js";

/** @import { Child } from "../lib/dom.js" */

const SHORT = 64; // letters
const CHANGE_SHOWS = 16_000; // milliseconds

/** @type {Map<string, {score: number, by: number, at: number}>} */
const scores = new Map();

/**
 * For a place that cuts long text off.
 * @param {string} text that may name players
 */
export function brief(text) {
  const names = current().match?.standing.players.map(({ name }) => name) ?? [];
  const longestFirst = [...names].sort((a, b) => b.length - a.length);
  return longestFirst.reduce((told, name) => told.split(name).join(tellApart(name, names)), text);
}

/**
 * What to do now: large, if it is short enough.
 * @param {string} text
 */
export function instruction(text) {
  return el("p", { tabindex: 0, class: text.length <= SHORT && "short" }, brief(text));
}

/**
 * "+3", for a while after a score has changed: long enough to outlast a moment.
 * @param {string} name
 * @param {number | null | undefined} score
 */
function change(name, score) {
  if (typeof score !== "number") return null;
  const key = `${current().match?.id} ${name}`;
  const old = scores.get(key) ?? { score, by: 0, at: 0 };
  const now = old.score === score ? old : { score, by: score - old.score, at: Date.now() };
  scores.set(key, now);
  const left = now.at + CHANGE_SHOWS - Date.now();
  if (left <= 0) return null;
  const shown = el(
    "b",
    { class: now.by > 0 ? "change" : "change down", "aria-hidden": true },
    now.by > 0 ? `+${now.by}` : `−${-now.by}`,
  );
  setTimeout(() => shown.remove(), left);
  return shown;
}

/**
 * @param {{name: string, colour: string, now: boolean, out?: boolean, score?: number | null}} player
 * @param {Child | Child[]} before the name
 * @param {Child | Child[]} after it
 * @param {(Child | Child[])[]} below
 */
export function playerCard({ name, colour, now, out, score }, before, after, ...below) {
  const look = {
    class: ["player", now && !current().match?.view.light && "now", out && "out"].filter(Boolean).join(" "),
    style: `--who: ${out ? "var(--line)" : paint(colour)}`,
    "aria-label": name,
  };
  return el("article", look, el("header", {}, before, el("h2", {}, brief(name)), after), ...below, change(name, score));
}
