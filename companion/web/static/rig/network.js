// The Pi's hotspot, and joining the Pi to another Wi-Fi network.

import { ask, post } from "../lib/api.js";
import { button, byId, closeSheet, el, fill, sheet } from "../lib/dom.js";

/** @typedef {{name: string, signal: number, security: string}} Network */
/** @typedef {{open: boolean, name: string, password: string, address: string, qr: string}} Hotspot */

const PAUSE = 3000; // milliseconds between tries to reach the Pi while it changes its network
const PLAIN = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" };

/** @param {string} host */
const addressAt = (host) => `${location.protocol}//${host}${location.port && `:${location.port}`}/`;

/** @param {...any} children */
const panel = (...children) => el("section", { class: "panel stack" }, ...children);

/**
 * @param {string} name
 * @param {string} host
 */
function showJoining(name, host) {
  const address = addressAt(host);
  fill(
    byId("wifi"),
    panel(
      el("h1", {}, `The Pi is joining ${name}`),
      el("p", {}, "Join this tablet to the same network, and open ", el("a", { href: address }, address)),
      el("p", { class: "dim" }, "If the Pi cannot join, it is back where it was within a minute, and says why here."),
    ),
  );
  const retry = () => setTimeout(() => show().catch(retry), PAUSE);
  retry();
}

/**
 * @param {Network | null} network null for one that is not listed
 * @param {string} host
 */
function askToJoin(network, host) {
  const name = el("input", { ...PLAIN, required: true, value: network?.name ?? "" });
  const password = el("input", { ...PLAIN, required: Boolean(network?.security) });
  const problem = el("p", { class: "warning", role: "alert", hidden: true });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    try {
      await post("/api/network/join", { name: name.value, password: password.value });
      closeSheet();
      showJoining(name.value, host);
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message).hidden = false;
    }
  };
  const form = el(
    "form",
    { class: "stack", onsubmit },
    !network && el("label", { class: "stack" }, "Network name", name),
    network?.security !== "" && el("label", { class: "stack" }, "Password", password),
    el("p", { class: "dim" }, "Every tablet loses the Pi until it has joined that network too. The game is kept."),
    problem,
    el("button", { class: "primary" }, "Join"),
  );
  sheet(network ? `Join ${network.name}` : "Join another network", form);
}

/**
 * @param {Hotspot} hotspot
 * @param {string} host
 */
function hotspotPanel({ name, password, address, qr }, host) {
  return panel(
    el("h2", {}, "The Pi's own hotspot"),
    el(
      "p",
      { class: "dim" },
      "It opens after a minute without a known network. Keep a photo of this before you leave.",
    ),
    el("p", {}, "Join ", el("b", {}, name), " with the password ", el("b", {}, password)),
    el("img", { src: qr, alt: "A QR code that joins the hotspot" }),
    el("p", {}, `Then open ${addressAt(host)} or ${addressAt(address)}`),
  );
}

async function show() {
  const { unavailable, on, hotspot, host, in_range, joining, problem } = await ask("/api/network");
  if (unavailable) return void fill(byId("wifi"), panel(el("h1", {}, "Wi-Fi"), el("p", {}, unavailable)));
  if (joining) return showJoining(joining, host);
  const choice = (/** @type {Network} */ network) =>
    el(
      "button",
      { type: "button", class: "network", onclick: () => askToJoin(network, host) },
      el("span", {}, network.name),
      el("span", { class: "dim" }, `${network.security ? "" : "open, "}${network.signal}%`),
    );
  const where = hotspot.open ? "The Pi is its own hotspot." : on ? `The Pi is on ${on}.` : "The Pi is on no Wi-Fi.";
  fill(
    byId("wifi"),
    panel(
      el("h1", {}, "Wi-Fi"),
      el("p", {}, where),
      problem && el("p", { class: "warning" }, problem),
      el("h2", {}, "Join a network"),
      in_range.map(choice),
      button("Another network…", () => askToJoin(null, host)),
    ),
    hotspotPanel(hotspot, host),
  );
}

show().catch((error) => {
  fill(byId("wifi"), panel(el("h1", {}, "Wi-Fi"), el("p", { class: "warning" }, error.message)));
});
