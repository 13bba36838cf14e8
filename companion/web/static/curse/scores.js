// Each player's score, and what it is made of.

import { icon } from "../game/icons.js";
import { paint } from "../lib/colours.js";
import { button, el } from "../lib/dom.js";
import { pawn } from "../modern/pawn.js";
import { souvenir } from "./souvenirs.js";

/** @import { Player, View } from "./types.js" */

/** @param {Player} player */
function breakdown({ treasures, parts, unknown, snapshots }) {
  const points = (/** @type {string} */ part) => el("b", {}, parts[part]);
  const sets = Object.entries(treasures).map(
    ([kind, count]) => count > 0 && el("span", {}, icon(kind, null, kind), `×${count} = `, points(kind)),
  );
  const singles = ["heart", "penny"].map(
    (part) => parts[part] > 0 && el("span", {}, icon(part, null, part), points(part)),
  );
  const photos = snapshots.flatMap((colour) => [
    icon("snapshot", colour, `${colour} snapshot`),
    el("small", {}, colour),
  ]);
  return el(
    "div",
    { class: "parts" },
    sets,
    unknown > 0 && el("span", {}, icon("unknown", null, "face down"), `×${unknown}`),
    singles,
    photos.length > 0 && el("span", {}, photos, parts.snapshots ? points("snapshots") : el("small", {}, "if aboard")),
  );
}

/** @param {View} view */
export function scores({ players, figures, turn }) {
  return players.map((player) =>
    el(
      "article",
      {
        class: player.figures.includes(turn.figure) ? "player now" : "player",
        style: `--who: ${paint(player.figures[0])}`,
      },
      el(
        "header",
        {},
        player.figures.map((colour) => pawn(figures, colour)),
        el("h2", {}, player.name, player.turns_left !== null && el("small", {}, `${player.turns_left} to come`)),
        button([icon("souvenir"), player.souvenirs], () => souvenir(player.figures[0]), {
          class: "pawn",
          "aria-label": `Play a souvenir: ${player.name} has ${player.souvenirs}`,
        }),
        el("strong", {}, player.score ?? "?"),
      ),
      breakdown(player),
    ),
  );
}
