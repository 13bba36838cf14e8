// The shape of /api/state.

/** @typedef {[number, number]} Point */
/** @typedef {Record<string, unknown>} Action */
/** @typedef {{label: string, actions: Action[], icon: string | null, colour: string | null, trail: string[]}} Option */
/** @typedef {{number: number, text: string, options: {label: string}[], at: Point | null, step: number}} Question */
/** @typedef {{text: string, kind: string, options: {label: string}[], counted: boolean}} CardQuestion */
/** @typedef {{key: string, kind: string, name: string, card: any, photos: number}} Known */
/** @typedef {import("../lib/dom.js").Child | import("../lib/dom.js").Child[]} Nodes */

/**
 * @template View
 * @typedef {object} Match
 * @property {number} id
 * @property {string} game
 * @property {string} title
 * @property {number} revision
 * @property {boolean} undo
 * @property {boolean} redo
 * @property {string[]} story
 * @property {View} view
 * @property {Known[]} deck
 * @property {Question | null} question
 * @property {number} card_number
 * @property {CardQuestion | null} card_question
 * @property {{id: string, title: string}[]} replays
 */

/**
 * @typedef {object} Practice
 * @property {boolean} autoplay
 * @property {Point} size
 * @property {Record<string, {at: Point, lying: number | null}>} [figures]
 * @property {{slab: string, socket: number, at: Point}[]} [tokens]
 */

/**
 * @typedef {object} State
 * @property {number} edition
 * @property {Match<any> | null} match
 * @property {{activity: string, message: string}} camera
 * @property {{calibrated: boolean, photo: string | null, sees_tokens: boolean, places: string[], tallest_fire_mm: number}} table
 * @property {{state: string, message: string, facings: number | null}} vulkar
 * @property {Practice | null} practice
 * @property {string[]} notices
 */

/** @typedef {(id: string, inputs: unknown, make: () => Nodes) => void} Part */
/** @typedef {{title: string, house: Record<string, any>, figures: string[], map: boolean}} About */
/** @typedef {{form: Nodes, read: () => {setup: object, map?: boolean}}} Seating */

/**
 * What each game's folder gives to the pages.
 * @typedef {object} GamePage
 * @property {string} title
 * @property {(state: State, match: any, part: Part) => boolean} draw false if it took the whole screen, not the table
 * @property {() => void} fix
 * @property {(about: About, practice: boolean) => Seating} seating
 * @property {(kind: string, card: any) => Nodes} face
 * @property {(kind: string | null, card: any, done: (kind: string, card: object) => unknown) => void} edit
 */

export {};
