// Keeps the game paused while a page that sets something up is in use.
import { post } from "../lib/api.js";
import { toast } from "../lib/dom.js";

const RENEW_MS = 4000;
const sayLapsed = () => toast("The game has gone on. Touch this page to pause it again.");

/**
 * The pause lapses if the device sleeps, and players can end it. The next touch on this page begins it again.
 * @param {"calibrating" | "vulkar" | "cards" | "doctor"} activity
 * @param {() => unknown} [onPaused] called each time that the pause begins: the game may have taken the camera back
 * @param {() => unknown} [onLapsed] called when the game has gone on, in place of saying so
 * @returns {() => void} ends the pause, for a page that only needs it for a while
 */
export function pauseWhileHere(activity, onPaused, onLapsed = sayLapsed) {
  const page = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const listening = new AbortController();
  let held = false;

  function hold() {
    if (held || document.hidden) return;
    held = true;
    post("/api/setting-up", { page, activity }).then(onPaused, () => {
      held = false;
    });
  }

  async function renew() {
    if (!held || document.hidden) return;
    const answer = await post("/api/setting-up/renew", { page }).catch(() => ({ held }));
    if (held && !answer.held) onLapsed();
    held &&= answer.held;
  }

  function release() {
    held = false;
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, keepalive: true };
    fetch("/api/setting-up/release", { ...options, body: JSON.stringify({ page }) }).catch(() => {});
  }

  const { signal } = listening;
  const timer = setInterval(renew, RENEW_MS);
  addEventListener("pointerdown", hold, { signal, capture: true });
  addEventListener("pageshow", hold, { signal });
  addEventListener("pagehide", release, { signal });
  document.addEventListener("visibilitychange", () => (held ? renew() : hold()), { signal });
  hold();
  return () => {
    clearInterval(timer);
    listening.abort();
    release();
  };
}
