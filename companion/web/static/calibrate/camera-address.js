// The sheet in which a network camera's address is entered. The camera in use stays until this one gives a picture.

import { post, Refusal } from "../lib/api.js";
import { closeSheet, el, fill, sheet } from "../lib/dom.js";
import { address } from "./draft.js";

const PLAIN = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" };
const UNTRUSTED =
  "This camera has a certificate of its own making, as phone apps do. Trust it only if the camera is yours.";

/**
 * As a browser does, it takes an address without its http://.
 * @param {string[]} typed the address, the name and the password
 */
function specOf([url, name, password]) {
  const whole = url.includes("://") ? url.trim() : `http://${url.trim()}`;
  const login = `${encodeURIComponent(name)}:${encodeURIComponent(password)}@`;
  return name || password ? whole.replace(/:\/\/([^/]*@)?/, () => `://${login}`) : whole;
}

/** @param {() => unknown} onChosen */
export function askForAddress(onChosen) {
  const fields = [
    el("input", { ...PLAIN, inputmode: "url", required: true, placeholder: "http://192.168.1.20:8080" }),
    el("input", PLAIN),
    el("input", { ...PLAIN, type: "password" }),
  ];
  const problem = el("p", { class: "warning", role: "alert", hidden: true });
  const use = el("button", { class: "primary" }, "Use it");
  let trust = false;

  const offerTrust = (/** @type {boolean} */ offered) => {
    trust = offered;
    fill(use, offered ? "Trust it and use it" : "Use it");
  };
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    problem.hidden = true;
    fill(use, "Trying it…").toggleAttribute("disabled", true);
    try {
      await post(address("camera"), { spec: specOf(fields.map((field) => field.value)), trust });
      closeSheet();
      onChosen();
    } catch (error) {
      const untrusted = error instanceof Refusal && error.kind === "untrusted";
      offerTrust(trust || untrusted);
      fill(problem, untrusted ? UNTRUSTED : /** @type {Error} */ (error).message).hidden = false;
    }
    use.toggleAttribute("disabled", false);
  };
  fields[0].addEventListener("input", () => offerTrust(false));

  const labels = ["Address", "Name, if it asks for one", "Password"];
  const hint = el("p", { class: "dim" }, "Paste the address at which a browser shows the camera's picture.");
  const rows = fields.map((field, index) => el("label", { class: "stack" }, labels[index], field));
  sheet("A camera on the network", el("form", { class: "stack", onsubmit }, hint, rows, problem, use));
}
