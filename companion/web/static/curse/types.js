// The shape of /api/state during The Curse of Vul-Kar.
import { current } from "../game/live.js";

/** @typedef {import("../game/types.js").Action} Action */
/** @typedef {import("../game/types.js").Option} Option */
/** @typedef {import("../game/types.js").State} State */
/** @typedef {import("../island/types.js").Prompt} Prompt */
/** @typedef {{move: number, rotates: number, embers: number, cataclysm: boolean, title?: string | null}} Card */
/** @typedef {{deck: number, discards: (string | null)[]}} Pile */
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

/** @typedef {import("../island/types.js").Figure & {loot: string[]}} Figure */

/**
 * @typedef {object} OwnTurn
 * @property {(Card & {name: string}) | null} card
 * @property {string[] | null} snapshots_barred
 * @property {string | null} next
 * @property {string | null} card_player
 */
/** @typedef {import("../island/types.js").Turn & OwnTurn} Turn */

/**
 * @typedef {object} View
 * @property {"setup" | "playing" | "counting" | "over"} phase
 * @property {string[]} checklist
 * @property {Player[]} players
 * @property {Record<string, Figure>} figures
 * @property {Turn} turn
 * @property {Prompt[]} questions
 * @property {Prompt[]} offers
 * @property {{question: string, answer: string}[]} help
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

/** @typedef {import("../game/types.js").Match<View> & import("../island/types.js").Island} Match */

/** The match on screen. */
export function now() {
  return /** @type {Match | null} */ (current().match);
}
