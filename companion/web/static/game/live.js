// The server's state, kept current, and the requests that change it.
import { post, Refusal } from "../lib/api.js";
import { button, closeSheet, el, sheet, toast } from "../lib/dom.js";
import { listen } from "./stream.js";

/** @import { Action, State } from "./types.js" */

/** @type {State | null} */
let state = null;
/** @type {(state: State) => void} */
let draw = () => {};
/** @type {(state: State, caughtUp: boolean) => void} */
let hear = () => {};
let busy = false;

export function current() {
  if (!state) throw new Error("The page has no state yet.");
  return state;
}

/** @param {State} state */
export function isWatching({ camera, table, paused }) {
  return table.calibrated && !paused && ["still", "moving", "hand"].includes(camera.activity);
}

export function redraw() {
  if (state) draw(state);
}

/**
 * @param {State} fresh
 * @param {boolean} caughtUp the first of a new stream, from a server that may be counting its editions afresh
 */
function take(fresh, caughtUp = false) {
  if (state && fresh.edition < state.edition && !caughtUp) return;
  state = fresh;
  hear(fresh, caughtUp);
  redraw();
}

/**
 * @param {typeof draw} onDraw
 * @param {typeof hear} onState
 */
export function follow(onDraw, onState) {
  [draw, hear] = [onDraw, onState];
  listen(take);
}

/**
 * One request at a time, since each is made for the state on screen.
 * @param {string} path
 * @param {object} body
 * @param {(refusal: Refusal) => void} onIllegal
 * @returns {Promise<any>} the answer, or false
 */
export async function send(path, body = {}, onIllegal = toast) {
  if (busy) return false;
  busy = true;
  document.body.setAttribute("aria-busy", "true");
  try {
    const answer = await post(path, body);
    if ("edition" in answer) take(answer);
    return answer;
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
