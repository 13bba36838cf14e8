// The stream of states, which comes back by itself after sleep or lost Wi-Fi and says so while it is away.
import { ask } from "../lib/api.js";
import { byId } from "../lib/dom.js";

const SILENCE = 10_000; // the server sends a heartbeat every four seconds
const RETRY = 2000;
const LOST = "No connection to Emberwatch. Trying again…";

/** @param {string | null} words null once the page is up to date */
function behind(words) {
  document.body.classList.toggle("behind", words !== null);
  byId("offline").hidden = words === null;
  byId("offline").textContent = words;
}

/** @param {(state: import("./types.js").State, first: boolean) => void} take */
export function listen(take) {
  /** @type {EventSource | undefined} */
  let source;
  let heard = 0;

  const connect = () => {
    source?.close();
    const stream = new EventSource("/api/events");
    let first = true;
    [source, heard] = [stream, Date.now()];
    stream.addEventListener("beat", () => {
      heard = Date.now();
    });
    stream.onmessage = (event) => {
      heard = Date.now();
      if (first) behind(null);
      const wasFirst = first;
      first = false;
      take(JSON.parse(event.data), wasFirst);
    };
    stream.onerror = () => {
      stream.close();
      behind(LOST);
      // A stream never tells why it was refused. This sends a device that was removed to the pairing page.
      ask("/api/pairing/me").catch(() => {});
    };
  };
  /** @param {string} words */
  const reconnect = (words) => {
    behind(words);
    connect();
  };

  connect();
  setInterval(() => {
    // A dead stream may report no error. By the wall clock, a device that slept sees the silence at once.
    const dead = source?.readyState === EventSource.CLOSED || Math.abs(Date.now() - heard) > SILENCE;
    if (dead && !document.hidden) reconnect(LOST);
  }, RETRY);
  // A hidden page gives up its stream, since a browser has only six connections to a server.
  document.addEventListener("visibilitychange", () => (document.hidden ? source?.close() : reconnect("Catching up…")));
  window.addEventListener("offline", () => reconnect(LOST));
  window.addEventListener("online", () => reconnect("Catching up…"));
}
