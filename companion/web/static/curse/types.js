// The shape of /api/state during The Curse of Vul-Kar.
import { current } from "../game/live.js";

/** @typedef {import("../game/types.js").Option} Option */
/** @typedef {import("../game/types.js").State} State */
/** @typedef {{move: number, rotates: number, embers: number, cataclysm: boolean, title?: string | null}} Card */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string[]} figures
 * @property {number | null} score
 * @property {Record<string, number>} parts
 * @property {Record<string, number>} treasures
 * @property {number} unknown
 * @property {string[]} snapshots
 * @property {Record<string, number>} other_points
 * @property {number} hand
 * @property {number} souvenirs
 * @property {number | null} turns_left
 */

/**
 * @typedef {object} Own
 * @property {Player[]} players
 * @property {{snapshots_barred: string[] | null}} turn
 * @property {{fireballs: number, most: number}} scar
 * @property {{cards: number, most: number}} tracker
 * @property {import("../modern/types.js").Pile} souvenirs
 * @property {string[]} snapshot_colours
 * @property {number | null} countdown
 */
/** @typedef {Own & Omit<import("../modern/types.js").View, "players">} View */
/** @typedef {import("../game/types.js").Match<View> & import("../island/types.js").Island} Match */

/** The match on screen. */
export function now() {
  return /** @type {Match | null} */ (current().match);
}
