// Everything that is not part of a turn.
import { Refusal } from "../lib/api.js";
import { button, byId, closeSheet, el, sheet, toast } from "../lib/dom.js";
import { awakeAdvice, deviceChoices } from "./device.js";
import { TITLES } from "./games.js";
import { act, current, send } from "./live.js";
import { showReplay } from "./replay.js";
import { showStory } from "./story.js";

/**
 * @param {string} label
 * @param {string} href
 * @param {boolean} primary
 */
export function link(label, href, primary = false) {
  return el("a", { class: primary ? "button primary" : "button", href }, label);
}

/** @param {string | null} game */
function practise(game) {
  closeSheet();
  return send("/api/practice", { game });
}

/**
 * @param {string} title
 * @param {(game: string, title: string) => Node} choice
 */
function pickGame(title, choice) {
  sheet(
    title,
    el(
      "div",
      { class: "choices" },
      Object.entries(TITLES).map(([game, title]) => choice(game, title)),
    ),
  );
}

export function pickPractice() {
  pickGame("Practise which game?", (game, title) => button(title, () => practise(game), { class: "primary" }));
}

function pickCalibration() {
  pickGame("Calibrate which game?", (game, title) => link(title, `/calibrate?game=${game}`, true));
}

function pickReplay() {
  const replays = current().match?.replays ?? [];
  sheet("Replays", replays.map((replay) => button(replay.title, () => showReplay(replay))).reverse());
}

function confirmEnd() {
  const end = button("End it", () => act({ type: "finish" }), { class: "primary" });
  const words = el("p", {}, "The game ends as it stands, with no more turns. Undo takes that back.");
  sheet("End this game now?", words, el("div", { class: "choices" }, end, button("Play on", closeSheet)));
}

async function saveFootage() {
  const response = await fetch("/api/footage.zip");
  if (!response.ok) throw new Refusal((await response.json()).error, "footage");
  el("a", { href: URL.createObjectURL(await response.blob()), download: "emberwatch-footage.zip" }).click();
}

/**
 * @param {string} title
 * @param {import("../lib/dom.js").Child[]} choices
 */
function group(title, choices) {
  return [el("h3", { class: "dim" }, title), el("div", { class: "choices" }, choices)];
}

export function menu() {
  const { match, practice, table } = current();
  const { version, wifi } = byId("tools").dataset;
  const filmed = !practice && table.calibrated && match && "board" in match;
  sheet(
    "Menu",
    group("Games", [
      link("New game", "/new"),
      match?.view.phase === "playing" && button("End this game now", confirmEnd),
      match && match.view.phase !== "setup" && button("The story", showStory),
      !!match?.replays.length && button("Replays", pickReplay),
      link("History", "/history"),
      link("Just score it", "/score"),
      button("Practice table", pickPractice),
      practice && button("Leave the practice table", () => practise(null)),
    ]),
    group("This screen", deviceChoices()),
    awakeAdvice(),
    group("The rig", [
      !practice && button("Calibrate", pickCalibration),
      link("Cards", `/deck?game=${match?.game ?? ""}`),
      link("Teach Vul-Kar", "/vulkar"),
      link("Check the rig", "/doctor"),
      link("Devices and backup", "/devices"),
      link("Lights and the house", "/house"),
      wifi !== undefined && link("Wi-Fi", "/network"),
      filmed && button("Save this game's footage", () => saveFootage().catch(toast)),
      link("Shut down", "/doctor#power"),
    ]),
    el("p", { class: "dim small" }, `Emberwatch ${version}`),
  ).classList.add("menu");
}
