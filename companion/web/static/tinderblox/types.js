// The shape of /api/state during Tinderblox.

/** @typedef {import("../game/types.js").Option} Option */
/** @typedef {{pieces: string[], switch_hands: boolean}} Card */

/**
 * @typedef {object} Turn
 * @property {number} number
 * @property {number} player
 * @property {boolean} drawn
 * @property {Card | null} card
 * @property {number} rain
 * @property {string} instruction
 * @property {string | null} hand
 * @property {number | null} drawer
 */

/**
 * @typedef {object} View
 * @property {"setup" | "playing" | "over"} phase
 * @property {{name: string, handed: string, out: boolean}[]} players
 * @property {Turn} turn
 * @property {Option[]} draws
 * @property {Option[]} falls
 * @property {object | null} light
 * @property {number} deck
 * @property {{level: number, rain: number[], left: number} | null} storm
 * @property {{turn: number, out: string | null} | null} fall
 * @property {number} height_mm
 * @property {number} tallest_mm
 * @property {{winners: string[]} | null} result
 */
/** @typedef {import("../game/types.js").Match<View>} Match */

export {};
