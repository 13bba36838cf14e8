// The draft that the server keeps, and the requests that change it, sent one at a time and in order.

import { ask, post, Refusal } from "../lib/api.js";
import { byId, toast } from "../lib/dom.js";

/** @typedef {import("./types.js").Draft} Draft */

export const draft = /** @type {Draft} */ ({});
/** Hears "change" after each answer, and "stale" when another screen got there first. */
export const news = new EventTarget();

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let era = 0;

export function isCampfire() {
  return draft.table === "campfire";
}

/** The first step of the path that is still to do. */
export function nextStep() {
  return draft.steps.find(({ done }) => !done)?.step ?? "try";
}

/** @param {string} path */
export function address(path) {
  return `/api/calibration/${path}?game=${byId("work").dataset.game}`;
}

/** @param {import("./types.js").Photo} photo */
export function photoAddress(photo) {
  return address(`photos/${photo.name}`);
}

/** @param {() => Promise<any>} request */
function inTurn(request) {
  const answered = queue.then(request).then(
    (answer) => {
      Object.assign(draft, answer);
      news.dispatchEvent(new Event("change"));
      return answer;
    },
    async (error) => {
      if (error instanceof Refusal && error.kind === "stale") {
        Object.assign(draft, await ask(address("draft")));
        // Whatever is still queued was worked out from the old draft too.
        era += 1;
        news.dispatchEvent(new Event("stale"));
      }
      throw error;
    },
  );
  queue = answered.catch(() => {});
  return answered;
}

export function refresh() {
  return inTurn(() => ask(address("draft")));
}

/**
 * @param {string} path
 * @param {object} body
 */
export function send(path, body = {}) {
  return inTurn(() => post(address(path), body));
}

/**
 * Replaces part of the draft, unless it has changed since this page saw it.
 * @param {string} path
 * @param {object} body
 */
export function replace(path, body) {
  const asked = era;
  return inTurn(() => post(address(path), { ...body, revision: asked === era ? draft.revision : -1 }));
}

/**
 * @param {string} path
 * @param {File} file
 */
export function upload(path, file) {
  const headers = { "Content-Type": "application/octet-stream" };
  return inTurn(() => ask(address(path), { method: "POST", headers, body: file }));
}

/** Resolves once everything sent so far is answered. */
export function settled() {
  return queue;
}

/**
 * Holds the page while something slow happens. A refusal is shown, and gives null.
 * @param {string} doing
 * @param {Promise<any>} work
 */
export async function waitFor(doing, work) {
  const veil = byId("busy");
  veil.textContent = doing;
  veil.hidden = false;
  try {
    return await work;
  } catch (error) {
    toast(error);
    return null;
  } finally {
    veil.hidden = true;
  }
}

/**
 * Repeats a look for as long as an element is on the page.
 * @param {Element} element
 * @param {number} pause milliseconds between looks
 * @param {() => Promise<unknown>} look
 */
export async function keepLooking(element, pause, look) {
  while (element.isConnected) {
    if (!document.hidden) await look();
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
