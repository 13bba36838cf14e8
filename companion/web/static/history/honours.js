// Wins, records and head-to-head.
import { TITLES } from "../game/games.js";
import { icon } from "../game/icons.js";
import { el } from "../lib/dom.js";

/** @import { History } from "../game/types.js" */

const SHOWN = 6;

/**
 * @param {string} picture
 * @param {string} title
 * @param {Node[]} rows
 */
function board(picture, title, rows) {
  if (!rows.length) return null;
  const list = (/** @type {Node[]} */ some) => el("ul", { class: "honours" }, some);
  const rest = rows.length > SHOWN && el("details", {}, el("summary", {}, "The rest"), list(rows.slice(SHOWN)));
  const heading = el("h2", {}, icon(picture), ` ${title}`);
  return el("section", { class: "panel", "aria-label": title }, heading, list(rows.slice(0, SHOWN)), rest);
}

/** @param {History["wins"]} table */
export function wins(table) {
  const most = Math.max(1, ...table.map(({ won }) => won));
  const rows = table.map(({ name, won, played }) =>
    el(
      "li",
      {},
      el("b", { class: "who" }, name),
      el("span", { class: "bar" }, el("i", { style: `width: ${(100 * won) / most}%` })),
      el("span", { class: "count" }, el("strong", {}, won), ` of ${played}`),
    ),
  );
  return board("cup", "Wins", rows);
}

/** @param {History["records"]} all */
export function records(all) {
  const rows = all.map(({ game, title, value, names, match }) =>
    el(
      "li",
      {},
      el(
        "a",
        { href: `/history?match=${match}` },
        el("span", {}, title, el("small", {}, `${TITLES[game] ?? game} · ${names.join(", ")}`)),
        el("strong", {}, value),
      ),
    ),
  );
  return board("fireball", "Records", rows);
}

/** @param {History["head_to_head"]} all */
export function duels(all) {
  const rows = all.map(({ names, ahead, level }) =>
    el(
      "li",
      { class: "duel" },
      el("b", {}, names[0]),
      el("span", {}, el("strong", {}, `${ahead[0]} : ${ahead[1]}`), level > 0 && el("small", {}, `${level} level`)),
      el("b", {}, names[1]),
    ),
  );
  return board("standing", "Head to head", rows);
}
