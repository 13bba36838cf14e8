// What /api/state holds during Fireball Island 1986.
import { current } from "../game/live.js";

/** @typedef {import("../island/types.js").Option} Option */
/** @typedef {import("../island/types.js").Prompt} Prompt */
/** @typedef {import("../island/types.js").State} State */
/** @typedef {{kind: string, name: string, unplayed: number, plays: Option[]}} Card */
/** @typedef {import("../island/types.js").Figure & {spot: string, cave: number | null}} Figure */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string[]} figures
 * @property {number} hand
 * @property {"none" | "held" | "traded"} token
 * @property {boolean} ahead has the jewel
 * @property {number} steals
 * @property {number} extra_turns
 */

/**
 * @typedef {object} Own
 * @property {Player[]} players
 * @property {Record<string, Figure>} figures
 * @property {{fireball: boolean}} turn
 * @property {Prompt[]} offers
 * @property {Card[]} cards
 * @property {{holder: string | null, space: string | null, taken: boolean}} jewel
 * @property {object | null} light
 * @property {number} deck
 * @property {(string | null)[]} discards
 * @property {number} hand_limit
 * @property {number} aim degrees clockwise
 */

/** @typedef {import("../island/types.js").View & Own} View */
/** @typedef {import("../game/types.js").Match<View> & import("../island/types.js").Island} Match */

/** The match on screen. */
export function now() {
  return /** @type {Match | null} */ (current().match);
}
