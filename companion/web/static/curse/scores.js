// Each player's score, and what it is made of.

import { isGuessed } from "../game/guesses.js";
import { icon } from "../game/icons.js";
import { playerCard } from "../game/players.js";
import { heap } from "../island/gauges.js";
import { button, el, sheet } from "../lib/dom.js";
import { pawn } from "../modern/pawn.js";
import { pointsButton } from "../modern/points.js";
import { souvenir } from "./souvenirs.js";

/** @import { Player, View } from "./types.js" */

/** @param {Player} player */
function photos({ snapshots }) {
  return el(
    "span",
    { class: "photos" },
    snapshots.map((colour) => icon("snapshot", colour, `${colour} snapshot`.trim())),
  );
}

/** @param {Player} player */
function inPictures({ treasures, parts, unknown }) {
  const sets = Object.entries({ ...treasures, unknown }).flatMap(([kind, count]) => Array(count).fill(kind));
  return heap([...sets, ...["heart", "penny"].filter((part) => parts[part] > 0)]);
}

/**
 * @param {Player} player
 * @param {View["figures"]} all
 */
function showSums(player, all) {
  const { name, treasures, parts, unknown, snapshots, figures, souvenirs, turns_left: left } = player;
  /** @type {(picture: string, words: string, points?: number) => Node} */
  const line = (picture, words, points) => el("li", {}, icon(picture), el("span", {}, words), el("b", {}, points));
  const sums = [
    ...Object.entries(treasures).map(([kind, count]) => count > 0 && line(kind, `${count} ${kind}`, parts[kind])),
    unknown > 0 && line("unknown", `${unknown} face down`),
    parts.heart > 0 && line("heart", "The Heart", parts.heart),
    parts.penny > 0 && line("penny", "The Lucky Penny", parts.penny),
    snapshots.length > 0 &&
      line(
        "snapshot",
        `${snapshots.map((colour) => colour || "snapshot").join(", ")}: they score aboard`,
        parts.snapshots,
      ),
    ...Object.entries(player.other_points).map(([why, points]) => line("star", why, points)),
    left !== null && line("copter", `${left} more ${left === 1 ? "turn" : "turns"}`),
  ];
  const play = button([icon("souvenir"), `Play a souvenir (${souvenirs})`], () => souvenir(figures[0]));
  const characters = figures.map((each) =>
    el("p", { class: "parts" }, icon("standing", each, each), heap(all[each].loot)),
  );
  sheet(
    name,
    el("ul", { class: "sums" }, sums),
    figures.length > 1 && characters,
    el("div", { class: "choices" }, play, pointsButton(figures[0], name)),
  );
}

/** @param {View} view */
export function scores({ players, figures, turn, light }) {
  return players.map((player) => {
    const [colour] = player.figures;
    const seat = { name: player.name, colour, now: player.figures.includes(turn.figure), score: player.score };
    const score = button(
      el("strong", { class: isGuessed(player.figures) && "guessed" }, player.score ?? "?"),
      () => showSums(player, figures),
      {
        class: "score",
        "aria-label": `${player.name}: ${player.score ?? "secret"} points, souvenirs and more`,
      },
    );
    const souvenirs =
      !light && player.souvenirs > 0 && el("span", {}, icon("souvenir", null, "souvenirs"), player.souvenirs);
    const parts = (/** @type {import("../game/types.js").Nodes[]} */ ...shown) =>
      el("div", { class: "parts" }, ...shown);
    if (player.figures.length === 1)
      return playerCard(seat, pawn(figures, colour), score, parts(inPictures(player), photos(player), souvenirs));
    const characters = player.figures.map((each) => parts(pawn(figures, each), heap(figures[each].loot)));
    return playerCard(seat, null, score, characters, parts(photos(player), souvenirs));
  });
}
