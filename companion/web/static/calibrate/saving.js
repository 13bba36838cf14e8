// Saving the draft, and giving up unsaved changes.

import { button, closeSheet, el, sheet, toast } from "../lib/dom.js";
import { draft, nextStep, send, waitFor } from "./draft.js";

/** A sentence for each pair of figures that looked too alike at the last save. */
export function alikeWarnings() {
  return (draft.alike ?? []).map(([a, b]) => `The ${a} and ${b} figures look alike. Play with only one.`);
}

/**
 * @param {import("./types.js").Screen} screen
 * @param {string} step where to go once it is saved
 */
export async function saveAndGo({ go }, step = "try") {
  if (!(await waitFor("Learning your table…", send("save")))) return;
  if (step !== "try" && alikeWarnings().length) toast(alikeWarnings().join(" "));
  go(step);
}

/** @param {(step: string) => void} go */
export function forgetButton(go) {
  const discard = async () => {
    closeSheet();
    if (await waitFor("Going back…", send("discard"))) go(draft.saved ? "try" : nextStep());
  };
  const cost = draft.saved ? "Everything goes back to how it was last saved." : "Nothing is saved yet: all will go.";
  return button("Forget my changes", () =>
    confirm("Forget your changes?", cost, ["Keep them", "Forget them"], discard),
  );
}

/**
 * Asks before something that cannot be undone.
 * @param {string} title
 * @param {string} cost
 * @param {[string, string]} answers the safe one first
 * @param {() => unknown} deed
 */
export function confirm(title, cost, [no, yes], deed) {
  const go = () => {
    closeSheet();
    deed();
  };
  sheet(title, el("p", {}, cost), button(no, closeSheet, { class: "primary" }), button(yes, go));
}
