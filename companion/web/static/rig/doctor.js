// Checking the rig, and shutting the Pi down.

import { pauseWhileHere } from "../devices/setting-up.js";
import { ask, post } from "../lib/api.js";
import { button, byId, closeSheet, el, fill, sheet, toast } from "../lib/dom.js";

/** @typedef {{part: string, state: "ok" | "note" | "fail", text: string, cure: string}} Finding */

const SIGNS = { ok: "✓ OK", note: "Note", fail: "✕ Fault" };

/** @param {string} text in which commands stand between backticks */
const withCommands = (text) => text.split("`").map((piece, index) => (index % 2 ? el("code", {}, piece) : piece));

/** @param {Finding} finding */
function row({ part, state, text, cure }) {
  const said = el("p", {}, el("b", {}, `${part}: `), withCommands(text));
  const advice = cure && el("p", { class: "dim" }, withCommands(cure));
  return el("div", { class: `finding ${state}` }, el("b", {}, SIGNS[state]), el("div", {}, said, advice));
}

async function check() {
  const { findings, can_shut_down } = await ask("/api/doctor");
  fill(byId("findings"), findings.map(row));
  byId("shut-down").toggleAttribute("disabled", !can_shut_down);
  const note = can_shut_down
    ? "The game is saved as you play, and will be there when the Pi starts again."
    : "This works only when Emberwatch runs as the Pi's service, which `emberwatch service` sets up.";
  fill(byId("power-note"), withCommands(note));
}

/** @param {DOMStringMap} which */
async function tryOut({ test, meanwhile }) {
  const all = [...document.querySelectorAll("[data-test]")];
  for (const each of all) each.toggleAttribute("disabled", true);
  fill(byId("tried"), meanwhile);
  try {
    fill(byId("tried"), (await post(`/api/doctor/${test}`)).findings.map(row));
  } catch (error) {
    fill(byId("tried"));
    toast(error);
  }
  for (const each of all) each.toggleAttribute("disabled", false);
}

async function shutDown() {
  closeSheet();
  // The Pi may be gone before it has answered.
  await post("/api/shut-down").catch((error) => error.kind === "offline" || Promise.reject(error));
  byId("shut-down").hidden = true;
  fill(byId("power-note"), "Shutting down. Wait 20 seconds, then unplug the Pi and the servo.").className = "";
}

function askFirst() {
  const yes = button("Shut down", () => shutDown().catch(toast), { class: "primary" });
  const choices = el("div", { class: "row" }, yes, button("Leave it on", closeSheet));
  sheet("Shut the Pi down?", el("p", {}, "To start it again, unplug it and plug it back in."), choices);
}

for (const each of document.querySelectorAll("button")) {
  if (each.dataset.test) each.addEventListener("click", () => tryOut(each.dataset));
}
pauseWhileHere("doctor");
byId("again").addEventListener("click", () => check().catch(toast));
byId("shut-down").addEventListener("click", askFirst);
check().then(() => location.hash && byId("power").scrollIntoView(), toast);
