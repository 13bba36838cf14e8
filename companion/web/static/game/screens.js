// The screens before the turns: the first page, and the checklist.
import { ask } from "../lib/api.js";
import { button, el, fill, toast } from "../lib/dom.js";
import { announcerSwitch, awakeAdvice } from "./device.js";
import { act, send } from "./live.js";
import { link, pickPractice } from "./menu.js";

/** @import { State } from "./types.js" */
/** @typedef {{game: string, title: string, watched: boolean, address: string, next: {title: string, buys: string} | null}} Progress */

/**
 * A game leads on through its set-up until the camera can watch it, and then to play.
 * @param {Progress} progress
 */
function path({ game, title, watched, address, next }) {
  const onward = watched && next && el("a", { href: address }, `Next: ${next.title}`);
  return el(
    "div",
    { class: "path" },
    link(title, watched ? `/new?game=${game}` : address, true),
    el("p", { class: "dim" }, watched && "Ready to play. ", next?.buys),
    onward,
  );
}

/** @param {State} state */
export function home({ camera }) {
  const paths = el("div", { class: "paths" });
  ask("/api/calibration/progress").then(({ games }) => fill(paths, games.map(path)), toast);
  return el(
    "section",
    { class: "panel stack narrow home" },
    el("img", { class: "hero", src: "/static/art/island.svg", alt: "" }),
    el("h1", {}, "Game night: which game is on your table?"),
    camera.activity === "off" && el("p", {}, "No camera was found. A phone will do as one: pick your game to see how."),
    paths,
    el("h2", {}, "With no camera"),
    el(
      "div",
      { class: "choices" },
      link("Only keep the score", "/new?light"),
      link("Play by tap", "/new"),
      button("Practice table", pickPractice),
      link("Just score it", "/score"),
    ),
  );
}

/**
 * @param {State} state
 * @param {import("./types.js").Match<{checklist: string[]}>} match
 */
export function checklist({ practice }, { view, title }) {
  const watch = async () => (await act({ type: "begin" })) && send("/api/practice/autoplay", { on: true });
  return el(
    "section",
    { class: "panel stack narrow" },
    el("h1", {}, `Set up ${title}`),
    practice && el("p", {}, "This is a drawn table, watched by the real camera code. It is set up already."),
    el(
      "ol",
      { class: "checklist" },
      view.checklist.map((step) => el("li", {}, step)),
    ),
    el(
      "div",
      { class: "choices" },
      practice && button("Watch it play", watch, { class: "primary" }),
      button(practice ? "Move the pieces myself" : "Ready", () => act({ type: "begin" }), {
        class: !practice && "primary",
      }),
      announcerSwitch(),
    ),
    awakeAdvice(),
  );
}
