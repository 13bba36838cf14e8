// The lead, turn by turn. Every line has its player's name and its own dashes, so colour is not needed to read it.
import { paint, seatColour } from "../lib/colours.js";
import { el, svg } from "../lib/dom.js";
import { tellApart } from "../lib/names.js";

/** @import { Contender, LookBack, PastTurn } from "./types.js" */

const [WIDTH, HEIGHT, LINE] = [560, 260, 22];
const DASHES = ["none", "12 7", "1 8", "14 7 1 7", "5 8"];

/**
 * @param {string} name
 * @param {Contender[]} players
 */
function short(name, players) {
  const letters = [
    ...tellApart(
      name,
      players.map((player) => player.name),
    ),
  ];
  return letters.length > 10 ? `${letters.slice(0, 9).join("")}…` : letters.join("");
}

/**
 * Moves labels apart, keeping their order.
 * @param {number[]} heights
 */
function spread(heights) {
  const placed = [...heights];
  const order = heights.map((_, index) => index).sort((a, b) => heights[a] - heights[b]);
  order.forEach((index, rank) => {
    const below = rank ? placed[order[rank - 1]] + LINE : 0;
    placed[index] = Math.min(Math.max(heights[index], below), HEIGHT - 30 - LINE * (order.length - 1 - rank));
  });
  return placed;
}

/**
 * @param {Contender[]} players
 * @param {PastTurn[]} turns
 */
function lines(players, turns) {
  const [left, right, top, bottom] = [38, WIDTH - 150, 14, HEIGHT - 30];
  const series = players.map((_, seat) => [0, ...turns.map(({ scores }) => scores[seat] ?? 0)]);
  const [least, most] = [Math.min(...series.flat()), Math.max(1, ...series.flat())];
  const x = (/** @type {number} */ index) => left + ((right - left) * index) / turns.length;
  const y = (/** @type {number} */ points) => bottom - ((bottom - top) * (points - least)) / (most - least);
  const labels = spread(series.map((points) => y(points[turns.length])));
  const grid = [...new Set([least, Math.round((least + most) / 2), most])].flatMap((points) => [
    svg("path", { class: "rule-line", d: `M${left} ${y(points)}H${right}` }),
    svg("text", { class: "axis", x: left - 8, y: y(points) + 5, "text-anchor": "end" }, points),
  ]);
  const drawn = players.flatMap((player, seat) => {
    const [stroke, dashes] = [paint(seatColour(seat, player.colour)), DASHES[seat % DASHES.length]];
    const path = series[seat].map((points, index) => `${x(index)} ${y(points)}`).join("L");
    return [
      svg("path", {
        class: "lead",
        d: `M${path}M${right + 14} ${labels[seat]}h22`,
        stroke,
        "stroke-dasharray": dashes,
      }),
      svg("circle", { cx: right, cy: y(series[seat][turns.length]), r: 5, fill: stroke }),
      svg("text", { x: right + 42, y: labels[seat] + 6 }, short(player.name, players)),
    ];
  });
  return { shapes: [...grid, ...drawn], height: HEIGHT, left, right };
}

/**
 * For a game without points: a bar for each player, over the turns in which they were ahead.
 * @param {Contender[]} players
 * @param {PastTurn[]} turns
 */
function bands(players, turns) {
  const [left, right, row] = [120, WIDTH - 8, 40];
  const step = (right - left) / turns.length;
  const shapes = players.flatMap((player, seat) => {
    const d = turns.map(({ ahead }, index) =>
      ahead[seat] ? `M${left + index * step} ${seat * row + 20}h${step}` : "",
    );
    return [
      svg("path", { class: "rule-line", d: `M${left} ${seat * row + 20}H${right}` }),
      svg("path", { class: "band", d: d.join(""), stroke: paint(seatColour(seat, player.colour)) }),
      svg("text", { x: left - 10, y: seat * row + 26, "text-anchor": "end" }, short(player.name, players)),
    ];
  });
  return { shapes, height: players.length * row + 30, left, right };
}

/** @param {LookBack} past */
export function chart({ standing: { players }, turns, lead_title: title, finished }) {
  const scored = turns.every(({ scores }) => scores.every((score) => score !== null));
  if (!scored && !(finished && turns.some(({ ahead }) => ahead.includes(true)))) return null;
  const { shapes, height, left, right } = (scored ? lines : bands)(players, turns);
  const led = (/** @type {number} */ seat) =>
    turns.filter(({ scores, ahead }) =>
      scored ? scores.every((score, other) => other === seat || Number(score) < Number(scores[seat])) : ahead[seat],
    ).length;
  const inWords = players.map(({ name }, seat) => `${name} ${led(seat)} of ${turns.length} turns`).join(", ");
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": `${scored ? "In the lead" : title}: ${inWords}` },
    shapes,
    svg("text", { class: "axis", x: left, y: height - 6 }, "Start"),
    svg(
      "text",
      { class: "axis", x: right, y: height - 6, "text-anchor": "end" },
      `Turn ${turns[turns.length - 1].number}`,
    ),
  );
  return el("figure", { class: "chart" }, el("figcaption", {}, `${title}, turn by turn`), drawing);
}
