// What /api/state holds during every island game.
import { current } from "../game/live.js";

/** @typedef {import("../game/types.js").Point} Point */
/** @typedef {import("../game/types.js").Action} Action */
/** @typedef {import("../game/types.js").Option} Option */
/** @typedef {import("../game/types.js").State} State */
/** @typedef {{topic: string, text: string, figure: string | null, options: Option[]}} Prompt */
/** @typedef {{at: Point, marks: string[], cave: number | null, slab: string | null, snapshot: string | null}} Space */
/** @typedef {{spaces: Record<string, Space>, links: [string, string][], slabs: Record<string, Point>, copter: Point | null}} Board */

/**
 * @typedef {object} Figure
 * @property {string} who
 * @property {string} place it is drawn on the map only if this is "island"; "aboard" has left the game
 * @property {string | null} space
 * @property {{where: string, near: string[]} | null} down
 */

/**
 * @typedef {object} Turn
 * @property {number} number
 * @property {string} figure
 * @property {string} instruction
 * @property {string[]} ends where the move can end; a tap on a space is a "move" action
 * @property {Record<string, [icon: string, colour: string | null][]>} collects on the way to each end
 * @property {string[] | null} stands where it can stand up; if set, a tap on a space is a "stand_up" action
 * @property {string[]} trail
 * @property {string} [mover] who moves next, if that is not `figure`
 * @property {Record<string, number>} [counts] the roll that leads to each end
 * @property {Record<string, Action[]>} [taps] what a tap on a space does, in place of a move
 */

/**
 * @typedef {object} View
 * @property {string} phase
 * @property {Record<string, Figure>} figures
 * @property {Turn} turn
 * @property {Prompt[]} questions
 * @property {Record<string, string>} [lying] the icon of what lies on a space
 * @property {{question: string, answer: string}[]} help the rules for the situation on the table
 */

/** @typedef {{figure: string, pose: string, at: Point, back: boolean}} Mark */

/**
 * @typedef {object} Island
 * @property {Board | null} board
 * @property {boolean} map_fits
 * @property {Mark[] | null} bump
 * @property {boolean} differs
 * @property {Record<string, Point | null> | null} seen
 */
/** @typedef {import("../game/types.js").Match<View> & Island} Match */

/** The match on screen. */
export function now() {
  return /** @type {Match | null} */ (current().match);
}
