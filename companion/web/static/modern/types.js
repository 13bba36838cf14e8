// What /api/state holds during both modern games.

/** @typedef {import("../game/types.js").Option} Option */
/** @typedef {import("../game/types.js").State} State */
/** @typedef {import("../island/types.js").Prompt} Prompt */
/** @typedef {{deck: number, discards: (string | null)[]}} Pile */
/** @typedef {{scores: Record<string, number>, winners: string[], parts: Record<string, Record<string, number>>, tie?: Tie}} Result */
/** @typedef {{text: string, options: {label: string, tie_winners: string[]}[]}} Tie */
/** @typedef {{name: string} & Record<string, any>} Entry */
/** @typedef {{players: Entry[]}} Tally */
/** @typedef {import("../island/types.js").Figure & {loot: string[]}} Figure */
/** @typedef {import("../island/types.js").Turn & {card: any, next: string | null, card_player: string | null}} Turn */

/**
 * @typedef {object} View
 * @property {"setup" | "playing" | "counting" | "over"} phase
 * @property {Record<string, Figure>} figures
 * @property {Turn} turn
 * @property {Prompt[]} questions
 * @property {Prompt[]} offers
 * @property {{question: string, answer: string}[]} help
 * @property {Pile} actions
 * @property {string[]} island
 * @property {string[]} lost
 * @property {number} facing
 * @property {boolean} [secret]
 * @property {Prompt[]} rare
 * @property {object | null} light
 * @property {{name: string, figures: string[], other_points: Record<string, number>}[]} players
 * @property {Tally} tally
 * @property {{ready: boolean, why: string | null, scores: Record<string, number> | null}} count_up
 */
/** @typedef {import("../game/types.js").Match<View> & import("../island/types.js").Island} Match */

/**
 * @typedef {object} Fields
 * @property {(picture: string | null, label: string, field: string, least?: number) => Node} stepper
 * @property {(picture: string, label: string, field: string) => Node} toggle
 */

/**
 * A game's count-up form.
 * @typedef {object} Form
 * @property {string} game
 * @property {string} tie what decides one
 * @property {Record<string, string>} titles for the parts of a score whose keys do not say enough
 * @property {string[]} unique the fields that only one player can have
 * @property {() => object} blank one player's entry, but for the name
 * @property {(fields: Fields) => Node[]} fields
 */

export {};
