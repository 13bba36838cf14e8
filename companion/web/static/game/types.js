// The shapes of /api/state and /api/history.

/** @typedef {[number, number]} Point */
/** @typedef {{at: Point, width: number}} Fire */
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
 * @property {{step: number, lines: string[]}[]} told
 * @property {boolean} is_new the latest entry is an action, not an undo or a redo
 * @property {View} view
 * @property {Standing} standing
 * @property {Known[]} deck
 * @property {Question | null} question
 * @property {number} card_number
 * @property {CardQuestion | null} card_question
 * @property {Replay[]} replays
 * @property {Replay | null} best_replay
 */

/** @typedef {{id: string, title: string}} Replay */
/** @typedef {{name: string, colour: string | null, score: number | null, parts: Record<string, number>}} Contender */
/** @typedef {{players: Contender[], turn: number, player: string, instruction: string, winners: string[]}} Standing */
/** @typedef {{number: number, player: string, story: string[], scores: (number | null)[], ahead: boolean[]}} PastTurn */

/**
 * @typedef {object} LookBack
 * @property {string} game
 * @property {string} title
 * @property {boolean} finished
 * @property {Standing} standing
 * @property {string} lead_title
 * @property {PastTurn[]} turns
 * @property {Replay[]} replays
 */

/**
 * @typedef {object} Summary
 * @property {number} id
 * @property {string} game
 * @property {string} title
 * @property {string} started
 * @property {boolean} finished
 * @property {number} turns
 * @property {(Contender & {won: boolean})[]} players
 */

/**
 * @typedef {object} History
 * @property {Summary[]} matches
 * @property {{name: string, played: number, won: number}[]} wins
 * @property {{game: string, title: string, value: number, names: string[], match: number}[]} records
 * @property {{names: string[], ahead: number[], level: number}[]} head_to_head
 * @property {string[]} players
 * @property {number[]} unreadable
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
 * @property {{calibrated: boolean, photo: string | null, sees_tokens: boolean, places: string[], fire: Fire | null, tallest_fire_mm: number}} table
 * @property {import("../rig/notice.js").Vulkar} vulkar
 * @property {Practice | null} practice
 * @property {string[]} notices
 */

/** @typedef {(id: string, inputs: unknown, make: () => Nodes) => void} Part */
/** @typedef {{title: string, house: Record<string, any>, figures: string[], map: boolean}} About */
/** @typedef {{form: Nodes, read: () => {setup: object, map?: boolean}}} Seating */

/**
 * What each game's folder gives to the pages.
 * @typedef {object} GamePage
 * @property {import("../modern/types.js").Form} [form] its count-up, if it has points
 * @property {(state: State, match: any, part: Part) => boolean} draw false if it took the whole screen, not the table
 * @property {string} [victory] what follows a lone winner's name, if not "wins!"
 * @property {(state: State, match: any) => Nodes} [epilogue] shown under the final scores
 * @property {() => void} fix
 * @property {(about: About, practice: boolean) => Seating} seating
 * @property {(kind: string, card: any) => Nodes} face
 * @property {(kind: string | null, card: any, done: (kind: string, card: object) => unknown) => void} edit
 */

export {};
