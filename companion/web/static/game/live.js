// The server's state, kept current, and the requests that change it.
import { post, Refusal } from "../lib/api.js";
import { button, byId, closeSheet, el, sheet, toast } from "../lib/dom.js";

/** @import { Action, State } from "./types.js" */

const SILENCE = 10_000; // the server sends a heartbeat every four seconds

/** @type {State | null} */
let state = null;
/** @type {(state: State) => void} */
let draw = () => {};
let busy = false;

export function current() {
  if (!state) throw new Error("The page has no state yet.");
  return state;
}

export function redraw() {
  if (state) draw(state);
}

/**
 * @param {State} fresh
 * @param {boolean} restarted a server that has started again counts its editions from the beginning
 */
function take(fresh, restarted = false) {
  if (state && fresh.edition < state.edition && !restarted) return;
  state = fresh;
  redraw();
}

/** @param {(state: State) => void} onState */
export function follow(onState) {
  draw = onState;
  /** @type {EventSource | undefined} */
  let source;
  let heard = 0;
  const alive = () => {
    heard = Date.now();
    byId("offline").hidden = true;
  };
  const connect = () => {
    source?.close();
    source = new EventSource("/api/events");
    heard = Date.now();
    let first = true;
    source.onopen = () => {
      first = true;
    };
    source.onerror = () => {
      byId("offline").hidden = false;
    };
    source.addEventListener("beat", alive);
    source.onmessage = (event) => {
      alive();
      take(JSON.parse(event.data), first);
      first = false;
    };
  };
  connect();
  // After sleep, iOS keeps a dead stream and reports no error.
  setInterval(() => Date.now() - heard > SILENCE && connect(), 2000);
  document.addEventListener("visibilitychange", () => (document.hidden ? source?.close() : connect()));
}

/**
 * One request at a time, so that a double tap counts once.
 * @param {string} path
 * @param {object} body
 * @param {(refusal: Refusal) => void} onIllegal
 */
export async function send(path, body = {}, onIllegal = toast) {
  if (busy) return false;
  busy = true;
  document.body.setAttribute("aria-busy", "true");
  try {
    const answer = await post(path, body);
    if ("edition" in answer) take(answer);
    return true;
  } catch (error) {
    if (error instanceof Refusal && error.kind === "illegal") onIllegal(error);
    else toast(error);
    return false;
  } finally {
    busy = false;
    document.body.removeAttribute("aria-busy");
  }
}

/**
 * A request for the state on screen, which the server refuses if the game has moved on.
 * @param {string} path
 * @param {object} body
 * @param {(refusal: Refusal) => void} [onIllegal]
 */
export function revise(path, body = {}, onIllegal) {
  const match = current().match;
  return send(path, { revision: match?.revision, match: match?.id, ...body }, onIllegal);
}

/** @param {Action[]} actions */
export function act(...actions) {
  closeSheet();
  return revise("/api/actions", { actions }, (refusal) => {
    const accept = () => act(...actions.map((action) => ({ ...action, anyway: true })));
    const choices = [button("Accept anyway", accept, { class: "primary" }), button("Leave it", closeSheet)];
    sheet("That is against the rules", el("p", {}, refusal.message), el("div", { class: "row" }, choices));
  });
}
