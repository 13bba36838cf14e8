// The addresses that events are posted to, such as Home Assistant's or a WLED strip's.
import { ask, post } from "../lib/api.js";
import { button, byId, el, fill, toast } from "../lib/dom.js";

/** @typedef {{url: string, types: string[], body: object | string | null}} Webhook */

/** @type {Record<string, string[]>} the types of event behind each choice */
const CHOICES = {
  "A fall or collapse": ["fall", "collapse"],
  "A Cataclysm or Storm": ["cataclysm", "storm"],
  "The Heart or jewel changes hands": ["heart_taken", "heart_stolen", "jewel_taken", "jewel_stolen"],
  "The last turns begin": ["copter_came", "race_began"],
  "A turn ends": ["turn_ended"],
  "The win": ["won"],
};

const list = el("div", { class: "stack" });
const url = el("input", { inputmode: "url", autocapitalize: "off", required: true, placeholder: "http://…" });
const message = el("input", { autocapitalize: "off", spellcheck: "false", placeholder: '{"on": true, "ps": 1}' });
const outcome = el("p", { role: "status" });
const choices = Object.keys(CHOICES).map((name) => {
  const choice = button(name, () => choice.setAttribute("aria-pressed", String(!isChosen(choice))), {
    "aria-pressed": false,
  });
  return choice;
});

/** @param {Element} choice */
const isChosen = (choice) => choice.getAttribute("aria-pressed") === "true";

/** @returns {Webhook} */
const entered = () => ({
  url: url.value,
  types: choices.filter(isChosen).flatMap((choice) => CHOICES[choice.textContent ?? ""] ?? []),
  body: message.value.replace(/[“”]/g, '"'), // a tablet's keyboard curls them
});

/** @param {string[]} types */
function inWords(types) {
  const named = types.map((type) => Object.keys(CHOICES).find((name) => CHOICES[name]?.includes(type)) ?? type);
  return [...new Set(named)].join(" · ") || "Every event";
}

/**
 * @param {Webhook} webhook
 * @param {HTMLElement} where
 */
async function test(webhook, where) {
  fill(where, "Sending…").className = "dim";
  const { fault } = await post("/api/webhooks/test", webhook).catch((error) => ({ fault: error.message }));
  fill(where, fault ?? "The test arrived.").className = fault ? "warning" : "";
}

/** @param {Webhook & {fault: string | null}} listed */
function row({ fault, ...webhook }) {
  const said = el("p", { role: "status", class: fault && "warning" }, fault);
  const remove = () => post("/api/webhooks/remove", webhook).then(show, toast);
  return el(
    "section",
    { class: "stack", style: "padding-bottom: 14px; border-bottom: 1px solid var(--line)" },
    el("b", { style: "word-break: break-all" }, webhook.url),
    el("span", { class: "dim" }, inWords(webhook.types), webhook.body && ` → ${JSON.stringify(webhook.body)}`),
    el(
      "div",
      { class: "row" },
      button("Test", () => test(webhook, said)),
      button("Remove", remove),
      said,
    ),
  );
}

/** @param {{webhooks: (Webhook & {fault: string | null})[]}} answer */
function show({ webhooks }) {
  fill(list, webhooks.length ? webhooks.map(row) : el("p", { class: "dim" }, "Nothing is being sent anywhere."));
}

/** @param {Event} event */
async function add(event) {
  event.preventDefault();
  try {
    show(await post("/api/webhooks", entered()));
    url.value = message.value = "";
    fill(outcome, "Added.").className = "";
  } catch (error) {
    fill(outcome, /** @type {Error} */ (error).message).className = "warning";
  }
}

fill(
  byId("form"),
  el("p", {}, "Emberwatch can post what happens in a game to Home Assistant, a WLED strip, or a program of your own."),
  list,
  el(
    "form",
    { class: "stack", onsubmit: add },
    el("h2", {}, "Add an address"),
    el("label", { class: "stack" }, "Address", url),
    el("p", {}, "When? With none chosen, every event is sent."),
    el("div", { class: "row" }, choices),
    el("label", { class: "stack" }, "A fixed message in place of the event, as WLED needs", message),
    el(
      "div",
      { class: "row" },
      el("button", { class: "primary" }, "Add"),
      button("Test it first", () => test(entered(), outcome)),
    ),
    outcome,
  ),
  el("div", { class: "row" }, el("a", { class: "button", href: "/" }, "Back to the game")),
);
ask("/api/webhooks").then(show, toast);
