// The place under the island: one question at a time, or else what has just happened.
import { button, byId, el } from "../lib/dom.js";
import { shield } from "../lib/taps.js";
import { unfold } from "./fold.js";
import { icon } from "./icons.js";
import { redraw } from "./live.js";
import { showReplay } from "./replay.js";
import { showStory } from "./story.js";

/** @import { Ask, Part } from "./types.js" */
/** @typedef {import("./types.js").Match<any>} Match */

/** @type {{about: string, chosen: boolean} | null} the question on screen, and whether a person turned to it */
let showing = null;

/**
 * A question stays until it is answered, unless it is a quiet one and a more pressing one comes.
 * @param {Ask[]} asks
 */
function pick(asks) {
  const same = asks.find(({ about }) => about === showing?.about);
  const pressing = asks.find(({ quiet }) => !quiet);
  if (same && (!same.quiet || showing?.chosen || !pressing)) return same;
  const next = pressing ?? asks[0];
  // A finger may be on its way to the question that has just gone.
  const old = byId("question").firstElementChild;
  if (next && old) shield(old.getBoundingClientRect());
  showing = next ? { about: next.about, chosen: false } : null;
  return next;
}

/**
 * @param {Ask[]} asks
 * @param {Part} part
 */
export function question(asks, part) {
  const ask = pick(asks);
  const following = asks[(asks.indexOf(ask) + 1) % asks.length];
  const turnOver = () => {
    showing = { about: following.about, chosen: true };
    redraw();
  };
  part("question", [ask?.about, ask?.shows], () => ask?.make());
  const more = () => button(`+${asks.length - 1}`, turnOver, { "aria-label": "The next question" });
  part("queue", [asks.length, following?.about], () => asks.length > 1 && more());
  byId("dock").classList.toggle("asking", !!ask);
}

/** @param {Match} match */
export function story(match) {
  const latest = match.replays[match.replays.length - 1];
  return [
    el(
      "div",
      {},
      [...match.story].reverse().map((line) => el("p", {}, line)),
    ),
    latest && button(icon("play"), () => showReplay(latest), { "aria-label": "Watch the last fall" }),
    button(icon("pencil"), showStory, { "aria-label": "Change the story" }),
    button(icon("card"), unfold, { id: "unfold", "aria-label": "Show the buttons" }),
  ];
}
