// The final scores as bars, which can be shown a part at a time.
import { paint, seatColour } from "../lib/colours.js";
import { el, fill } from "../lib/dom.js";
import { tellApart } from "../lib/names.js";
import { icon, iconNamedIn } from "./icons.js";

/** @import { Standing } from "./types.js" */

/**
 * The parts in which anybody scored.
 * @param {Standing} standing
 */
export function partTitles({ players }) {
  const titles = new Set(players.flatMap(({ parts }) => Object.keys(parts)));
  return [...titles].filter((title) => players.some(({ parts }) => parts[title]));
}

/**
 * @param {string[]} winners
 * @param {string} victory what one winner does
 */
export function verdict(winners, victory = "wins!") {
  if (!winners.length) return "Nobody wins.";
  const [last, others] = [winners[winners.length - 1], winners.slice(0, -1)];
  return others.length ? `${others.join(", ")} and ${last} share the win!` : `${last} ${victory}`;
}

/** @param {string} address nothing is sent until it is tapped */
export function bgStatsLink(address) {
  return el("a", { class: "button", href: address, target: "_blank", rel: "noreferrer" }, "Send to BG Stats");
}

/** @param {Standing} standing */
export function podium(standing) {
  const { players, winners } = standing;
  const titles = partTitles(standing);
  const most = Math.max(1, ...players.map(({ score }) => score ?? 0));
  const names = players.map(({ name }) => name);
  const rows = players.map((player, seat) => {
    const colour = seatColour(seat, player.colour);
    const [mark, chips, total] = [el("span", { class: "mark" }), el("div", { class: "earned" }), el("strong")];
    const bar = el("i", { style: "width: 0" });
    const row = el(
      "li",
      { style: `--who: ${paint(colour)}` },
      mark,
      el("b", { title: player.name }, tellApart(player.name, names)),
      player.score !== null && [total, el("div", { class: "bar" }, bar), chips],
    );
    return { player, colour, row, mark, chips, total, bar };
  });
  const list = el(
    "ol",
    { class: "scoreboard" },
    rows.map(({ row }) => row),
  );

  /** @param {number} count how many parts to show; more than there are shows the outcome too */
  const show = (count) => {
    const [shown, done] = [titles.slice(0, count), count > titles.length];
    for (const { player, colour, row, mark, chips, total, bar } of rows) {
      const points = done ? (player.score ?? 0) : shown.reduce((sum, title) => sum + (player.parts[title] ?? 0), 0);
      const won = done && winners.includes(player.name);
      const chip = (/** @type {string} */ title) => {
        const picture = iconNamedIn(title);
        const look = { class: !done && title === shown[count - 1] && "latest", title };
        return el("span", look, picture ? icon(picture, null, title) : `${title} `, player.parts[title]);
      };
      fill(chips, shown.filter((title) => player.parts[title]).map(chip));
      fill(total, points);
      fill(mark, won ? icon("cup", null, "Winner") : icon("standing", colour));
      bar.style.width = `${(100 * Math.max(0, points)) / most}%`;
      row.classList.toggle("winner", won);
    }
    if (!done) return;
    const rank = (/** @type {typeof rows[0]} */ { player }) =>
      player.place ? -player.place : (winners.includes(player.name) ? 1e9 : 0) + (player.score ?? 0);
    list.append(...[...rows].sort((a, b) => rank(b) - rank(a)).map(({ row }) => row));
  };
  return { list, show };
}
