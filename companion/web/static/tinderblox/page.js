// Tinderblox's page.
import { icon } from "../game/icons.js";
import { act, send } from "../game/live.js";
import { brief, instruction, playerCard } from "../game/players.js";
import { showReplay } from "../game/replay.js";
import { paint, seatColour } from "../lib/colours.js";
import { button, byId, el, sheet } from "../lib/dom.js";
import { edit, face } from "./faces.js";
import { picture } from "./picture.js";

export { edit, face } from "./faces.js";
export { fix } from "./fix.js";
export { seating } from "./seating.js";

/** @import { Part, State } from "../game/types.js" */
/** @import { Match, Option, View } from "./types.js" */

export const victory = "is the Best Camper!";

/** @param {object} deed */
const byHand = (deed) => () => send("/api/practice/deeds", deed);

/**
 * @param {Option} option
 * @param {boolean} primary
 */
function choice({ label, icon: sign, actions }, primary) {
  return button([sign && icon(sign), el("span", {}, label)], () => act(...actions), { class: primary && "primary" });
}

/** @param {View} view */
function banner({ players, turn }) {
  const words = el("div", {}, el("h1", {}, brief(players[turn.player].name)), instruction(turn.instruction));
  const hand = turn.hand && el("b", { class: "switch" }, icon("hand"), `${turn.hand} hand`);
  const colour = seatColour(turn.player);
  return el("div", { class: "turn", style: `--who: ${paint(colour)}` }, icon("tent", colour), words, hand);
}

/** @param {Match} match */
function fall({ view, replays, id, revision }) {
  if (!view.fall) return null;
  const still = el("img", { class: "close-up", src: `/api/fall.jpg?fall=${id}-${revision}`, alt: "The fall" });
  const enlarge = () => sheet("The fall", el("img", { class: "live", src: still.src, alt: "" }));
  const thumbnail = button(still, enlarge, { class: "enlarge" });
  // The TV has a picture in place of the button.
  still.onerror = () => still.closest(".enlarge")?.remove();
  const replay = replays[replays.length - 1];
  const buttons = [
    button("That was no fall", () => act({ type: "overrule" })),
    replay && button([icon("eye"), "Watch it again"], () => showReplay(replay)),
  ];
  const verdict = el("b", {}, view.fall.out ? `${view.fall.out} is out.` : "The fire fell. Nobody is out.");
  return el(
    "div",
    { class: "prompt asked camera-question fall" },
    thumbnail,
    el("div", { class: "stack" }, verdict, el("div", { class: "row" }, buttons)),
  );
}

/**
 * @param {State} state
 * @param {Match} match
 */
function cards({ practice }, { view, deck }) {
  const { turn, players, draws } = view;
  const drawer =
    turn.drawer !== null &&
    view.deck > 0 &&
    icon(
      "tent",
      seatColour(turn.drawer),
      `${players[turn.drawer].name} draws${turn.drawer === turn.player ? "" : " next"}`,
    );
  if (practice && view.deck) {
    const piles = deck.map(({ key, kind, name, card }) =>
      button(face(kind, card), byHand({ type: "card", card: key }), { class: "card", "aria-label": name }),
    );
    return el("div", { class: "hand" }, drawer, el("div", { class: "known" }, piles));
  }
  const known = deck
    .filter(({ kind }) => kind === "fire" && view.deck)
    .map(({ kind, name, card }) =>
      button(face(kind, card), () => act({ type: "draw", card }), { class: "card", "aria-label": name }),
    );
  const enter = () =>
    edit("fire", null, (kind, card) => act({ type: "name_card", ...(kind === "storm" ? { storm: true } : { card }) }));
  const unnamed = turn.drawn && !turn.card && !turn.rain;
  return el(
    "div",
    { class: "hand" },
    drawer,
    draws.map((option) => choice(option, true)),
    el("div", { class: "known" }, known),
    unnamed && button("Enter this card", enter),
  );
}

/**
 * @param {State} state
 * @param {View} view
 */
function offers({ practice }, view) {
  if (!practice)
    return el(
      "div",
      { class: "prompt" },
      view.falls.map((option) => choice(option, false)),
    );
  const deeds = { build: "Build it", topple: "Topple the fire", clear: "Clear up" };
  const buttons = Object.entries(deeds).map(([type, label]) => button(label, byHand({ type })));
  return el("div", { class: "prompt" }, el("span", {}, "With the tweezers"), buttons);
}

/** @param {View} view */
function campers({ players, turn }) {
  return players.map(({ name, out }, seat) => {
    const colour = seatColour(seat);
    return playerCard(
      { name, colour, now: seat === turn.player, out },
      icon("tent", colour),
      out && el("b", {}, "Out"),
    );
  });
}

/**
 * @param {State} state
 * @param {View} view
 */
function gauges({ table, practice }, { deck, storm, height_mm, tallest_mm, light }) {
  if (light) return null;
  const gauge = (/** @type {string} */ name, /** @type {string | number} */ value) =>
    el("div", { class: "gauge", "data-gauge": name }, el("small", {}, name), el("b", {}, value));
  const slots = storm?.rain.map((cubes, index) =>
    el("i", { class: index >= storm.level && "empty" }, icon("storm"), cubes),
  );
  const record = practice ? tallest_mm : Math.max(table.tallest_fire_mm, tallest_mm);
  return [
    storm &&
      el(
        "div",
        { class: "gauge across" },
        el("small", {}, `Storm tracker: ${storm.level} of ${storm.rain.length}`),
        el("b", { class: "row" }, slots),
      ),
    gauge("Cards left", deck),
    record > 0 && gauge(`Height (best ${record})`, `${height_mm} mm`),
  ];
}

/**
 * @param {State} state
 * @param {Match} match
 */
export function epilogue({ table, practice }, match) {
  const { tallest_mm } = match.view;
  const record = !practice && tallest_mm >= table.tallest_fire_mm ? " That is this table's record!" : "";
  return [tallest_mm > 0 && el("p", {}, `The fire reached ${tallest_mm} mm.${record}`), fall(match)];
}

/** @param {State} state */
export function watched({ table }) {
  return table.places.includes("discard");
}

/**
 * @param {State} _state
 * @param {Match} match
 */
export function asks(_state, match) {
  const shows = [match.view.fall, match.replays];
  return match.view.fall ? [{ about: "the fall", shows, quiet: true, make: () => fall(match) }] : [];
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 */
export function draw(state, match, part) {
  const { view } = match;
  const [{ turn }, { calibrated, places }] = [view, state.table];
  byId("table").classList.add("mapped");
  part("banner", turn, () => banner(view));
  const shown = [
    turn.drawn,
    turn.card,
    turn.rain,
    match.card_number,
    calibrated,
    places,
    state.camera.activity === "off",
  ];
  part("picture", shown, () => picture(state, match));
  for (const unused of ["map", "grab"]) part(unused, null, () => null);
  part("prompts", view.falls, () => offers(state, view));
  part("cards", [turn, view.draws, match.deck], () => cards(state, match));
  part("scores", [view.players, turn.player], () => campers(view));
  part("gauges", [view.deck, view.storm, view.height_mm, view.tallest_mm], () => gauges(state, view));
}
