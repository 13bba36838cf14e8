// The shape of /api/state during The Curse of Vul-Kar.
import { current } from "../game/live.js";

/** @typedef {import("../game/types.js").Point} Point */
/** @typedef {import("../game/types.js").Action} Action */
/** @typedef {import("../game/types.js").Option} Option */
/** @typedef {import("../game/types.js").State} State */
/** @typedef {{topic: string, text: string, figure: string | null, options: Option[]}} Prompt */
/** @typedef {{move: number, rotates: number, embers: number, cataclysm: boolean, title?: string | null}} Card */
/** @typedef {{deck: number, discards: (string | null)[]}} Pile */
/** @typedef {{at: Point, marks: string[], cave: number | null, slab: string | null, snapshot: string | null}} Space */
/** @typedef {{spaces: Record<string, Space>, links: [string, string][], slabs: Record<string, Point>, copter: Point | null}} Board */
/** @typedef {{scores: Record<string, number>, winners: string[], parts: Record<string, Record<string, number>>}} Result */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {Record<string, number>} treasures
 * @property {boolean} heart
 * @property {boolean} penny
 * @property {boolean} aboard
 * @property {number} snapshots
 * @property {number} helipad_order
 * @property {number} steps_from_helipad
 */
/** @typedef {{players: Entry[]}} Tally */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string[]} figures
 * @property {number} score
 * @property {Record<string, number>} parts
 * @property {Record<string, number>} treasures
 * @property {number} unknown
 * @property {string[]} snapshots
 * @property {number} hand
 * @property {number} souvenirs
 * @property {number | null} turns_left
 */

/**
 * @typedef {object} Figure
 * @property {string} who
 * @property {"waiting" | "island" | "aboard"} place
 * @property {string | null} space
 * @property {{where: string, near: string[]} | null} down
 * @property {string[]} loot
 */

/**
 * @typedef {object} Turn
 * @property {number} number
 * @property {string} figure
 * @property {(Card & {name: string}) | null} card
 * @property {string} instruction
 * @property {string[]} ends
 * @property {string[] | null} stands
 * @property {string[]} trail
 * @property {string[] | null} snapshots_barred
 * @property {string | null} next
 * @property {string | null} card_player
 */

/**
 * @typedef {object} View
 * @property {"setup" | "playing" | "counting" | "over"} phase
 * @property {string[]} checklist
 * @property {Player[]} players
 * @property {Record<string, Figure>} figures
 * @property {Turn} turn
 * @property {Prompt[]} questions
 * @property {Prompt[]} offers
 * @property {{fireballs: number, most: number}} scar
 * @property {{cards: number, most: number}} tracker
 * @property {Pile} actions
 * @property {Pile} souvenirs
 * @property {string[]} snapshot_colours
 * @property {string[]} island
 * @property {string[]} maw
 * @property {number} facing
 * @property {number | null} countdown
 * @property {Tally} tally
 * @property {Result | null} result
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
