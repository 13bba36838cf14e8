// Choosing which game to set up, and taking the island of another game that is set up already.

import { ask } from "../lib/api.js";
import { button, el, fill, toast } from "../lib/dom.js";
import { draft, nextStep, send, waitFor } from "./draft.js";

/** @typedef {{ game: string, title: string, address: string, next: { title: string, buys: string } | null }} Progress */

/** @param {import("./types.js").Screen} screen */
export async function gameStep({ panel }) {
  /** @type {{ games: Progress[] }} */
  const { games } = await ask("/api/calibration/progress").catch((error) => {
    toast(error);
    return { games: [] };
  });
  const offer = (/** @type {Progress} */ { title, address, next }) =>
    el(
      "a",
      { class: next ? "button offer" : "button offer done", href: address },
      el("b", {}, title),
      el("small", {}, next ? `Next: ${next.title}. ${next.buys}` : "All set up."),
    );
  fill(
    panel,
    el("h2", {}, "Which game will you set up?"),
    !draft.game && el("p", { class: "warning" }, "The address names a game that Emberwatch does not know."),
    games.map(offer),
  );
}

/** @param {import("./types.js").Screen} screen */
export function sameIslandStep({ panel, go }) {
  if (!draft.twin) return go(nextStep());
  const share = async () => {
    if (await waitFor("Copying…", send("share", { same: true }))) go(nextStep());
  };
  return fill(
    panel,
    el("h2", {}, `Is this the same island as in ${draft.twin}?`),
    el(
      "p",
      { class: "dim" },
      "Then both games use one photo, one set of figures and one map, and a change to either goes to both. Check that the trails and the figures match.",
    ),
    draft.photo && el("p", { class: "warning" }, `That replaces what you have set up for ${draft.title}.`),
    button("No, it is another", () => go(nextStep())),
    button("Yes, it is the same", share, { class: "primary next" }),
  );
}
