// The page that an unpaired device sees.
import { post } from "../lib/api.js";
import { byId } from "../lib/dom.js";

/** @param {string} id */
const typed = (id) => /** @type {HTMLInputElement} */ (byId(id)).value.trim();
let busy = false;

/** @param {string | null} code */
async function pair(code) {
  if (busy) return;
  busy = true;
  try {
    await post("/api/pair", { code, name: typed("name") || null });
    const wanted = new URLSearchParams(location.search).get("then") ?? "";
    location.replace(/^\/\w+$/.test(wanted) ? wanted : "/");
  } catch (error) {
    busy = false;
    Object.assign(byId("problem"), { textContent: /** @type {Error} */ (error).message, hidden: false });
    byId("problem").scrollIntoView({ block: "nearest" });
  }
}

byId("by-code").onsubmit = (event) => {
  event.preventDefault();
  pair(typed("code"));
};
byId("by-button").onclick = () => pair(null);
