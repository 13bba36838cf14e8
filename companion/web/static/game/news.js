// Which of a match's events are new to this page. Undo, redo, a reload and a reconnection bring none.

/** @import { Event } from "./types.js" */

/** @type {{id: number, revision: number} | null} */
let seen = null;

/**
 * @param {import("./types.js").Match<any> | null} match
 * @param {boolean} caughtUp the page has just connected, so what it missed is old news
 * @returns {Event[]}
 */
export function news(match, caughtUp) {
  const since = seen && seen.id === match?.id && !caughtUp ? seen.revision : Number.POSITIVE_INFINITY;
  seen = match && { id: match.id, revision: match.revision };
  return match?.events.filter(({ revision }) => revision > since) ?? [];
}
