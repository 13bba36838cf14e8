// Free corrections: tap the thing, then where it goes.

import { icon } from "../game/icons.js";
import { act } from "../game/live.js";
import { line, people, tableButtons, turnsAndFigure, whereTo } from "../island/fix.js";
import { PAINT } from "../lib/colours.js";
import { button, el, sheet } from "../lib/dom.js";
import { pointsButton } from "../modern/points.js";
import { now } from "./types.js";

/** @import { Holder } from "../island/fix.js" */
/** @import { View } from "./types.js" */

const KINDS = ["red", "blue", "gold"];

/**
 * @param {View} view
 * @param {Holder} holder
 * @param {string[]} held
 */
function tokens(view, [giver, name], held) {
  const items = [...new Set(held.flatMap((item) => (item === "unknown" ? [...KINDS, item] : item)))].sort();
  /** @type {Holder[]} */
  const takers = [...people(view), ["maw", "The Maw"], ["island", "The island"]];
  return items.map((item) =>
    button(icon(item), whereTo({ type: "give", item, giver }, takers), { "aria-label": `${item} from ${name}` }),
  );
}

/**
 * @param {View} view
 * @param {Holder} holder
 * @param {string[]} colours
 */
function snapshots(view, [giver, name], colours) {
  /** @type {Holder[]} */
  const takers = [...people(view), ["island", "The supply"]];
  return [...new Set(colours)].map((colour) =>
    button([icon("snapshot", colour), colour], whereTo({ type: "give_snapshot", colour, giver }, takers), {
      "aria-label": `${colour} snapshot from ${name}`,
    }),
  );
}

/**
 * @param {View} view
 * @param {Holder} holder
 */
function cards(view, [giver, name]) {
  /** @type {Holder[]} */
  const takers = [...people(view), ["deck", "The deck"], ["discards", "The discards"]];
  const action = whereTo({ type: "give_card", kind: "action", giver }, [...takers, ["tracker", "The tracker"]]);
  const souvenir = whereTo({ type: "give_card", kind: "souvenir", giver }, takers);
  return [
    button(icon("card"), action, { "aria-label": `Action card from ${name}` }),
    giver !== "tracker" && button(icon("souvenir"), souvenir, { "aria-label": `Souvenir from ${name}` }),
  ];
}

/**
 * @param {View} view
 * @param {Holder} holder
 */
function figure(view, holder) {
  const [colour, who] = holder;
  const owned = view.players.find((player) => player.figures[0] === colour);
  return line(
    [icon("standing", colour), who],
    tokens(view, holder, view.figures[colour].loot),
    owned && snapshots(view, holder, owned.snapshots),
    owned && cards(view, holder),
    turnsAndFigure(
      holder,
      button("Is aboard", () => act({ type: "place", figure: colour, pose: "aboard" })),
      pointsButton(colour, who),
    ),
  );
}

export function fix() {
  const match = now();
  if (!match) return;
  const { view } = match;
  const scar = Array.from({ length: view.scar.most }, (_, index) => index + 1).map((fireballs) =>
    button(fireballs, () => act({ type: "set_scar", fireballs }), {
      "aria-pressed": fireballs === view.scar.fireballs,
    }),
  );
  const here = view.countdown === null;
  const colours = view.snapshot_colours.length ? view.snapshot_colours : Object.keys(PAINT);
  sheet(
    "Fix",
    tableButtons(match),
    el("p", { class: "dim" }, "Tap a thing, then where it goes."),
    people(view).map((holder) => figure(view, holder)),
    line(
      "The island",
      tokens(view, ["island", "the island"], view.island),
      snapshots(view, ["island", "the supply"], colours),
    ),
    line("The Maw", tokens(view, ["maw", "the Maw"], view.lost)),
    line(
      "Decks",
      cards(view, ["deck", "the deck"]),
      el("b", {}, "Discards"),
      cards(view, ["discards", "the discards"]),
      el("b", {}, "Tracker"),
      cards(view, ["tracker", "the tracker"]),
    ),
    line(
      "The Scar",
      scar,
      button([icon("copter"), here ? "It has come" : "It has not come"], () => act({ type: "set_copter", here })),
    ),
  );
}
