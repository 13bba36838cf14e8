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
 * @property {Event[]} events of the latest steps
 * @property {boolean} is_new the latest entry is an action, not an undo or a redo
 * @property {View} view
 * @property {Standing} standing
 * @property {Known[]} deck
 * @property {Question | null} question
 * @property {number} card_number
 * @property {CardQuestion | null} card_question
 * @property {Replay[]} replays
 * @property {Replay[]} highlights
 * @property {Guess[]} guesses
 * @property {WaitingCard[]} cards_waiting
 * @property {{number: number, text: string, at: Point, step: number} | null} map_proposal
 * @property {string[]} fallen the figures that have a fall to take back
 */

/**
 * @typedef {object} Event
 * @property {string} id
 * @property {number} revision at which it first happened
 * @property {number} step
 * @property {number} turn
 * @property {string} type
 * @property {string | null} who
 * @property {Record<string, any>} facts
 * @property {string} text
 * @property {boolean} quiet
 * @property {{title: string, todo: string} | null} moment
 * @property {boolean} [amendable]
 */

/** @typedef {{id: string, title: string, entry: number | null, focus: number[] | null, moment: number | null}} Replay */
/** @typedef {{number: number, text: string, figure: string | null, scores: boolean, options: {label: string}[]}} Guess */
/** @typedef {{number: number, text: string, kind: string, options: {label: string}[]}} WaitingCard */
/** @typedef {{name: string, colour: string | null, score: number | null, place: number | null, parts: Record<string, number>}} Contender */
/** @typedef {{players: Contender[], turn: number, player: string, instruction: string, winners: string[]}} Standing */
/** @typedef {{number: number, player: string, story: string[], scores: (number | null)[], ahead: boolean[]}} PastTurn */

/**
 * @typedef {object} LookBack
 * @property {string} game
 * @property {string} title
 * @property {boolean} finished
 * @property {string | null} bgstats a link that hands the game to BG Stats
 * @property {Standing} standing
 * @property {string} lead_title
 * @property {PastTurn[]} turns
 * @property {Replay[]} replays
 * @property {Replay[]} highlights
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
 * @property {{activity: string, message: string, trouble: string | null}} camera
 * @property {{about: string, figure: string | null, why: string}[]} doubts
 * @property {string | null} paused why
 * @property {{number: number, text: string, picture: string, options: {place: string, label: string}[]} | null} pile
 * @property {{calibrated: boolean, photo: string | null, sees_tokens: boolean, places: string[], fire: Fire | null, outline: Point[], tallest_fire_mm: number}} table
 * @property {import("../rig/notice.js").Vulkar} vulkar
 * @property {Practice | null} practice
 * @property {string[]} notices
 */

/**
 * Something to ask, in the one place for questions.
 * @typedef {object} Ask
 * @property {string} about the same for as long as it is the same question
 * @property {unknown} [shows] it is drawn again when this changes
 * @property {boolean} [quiet] it gives way to any other
 * @property {() => Nodes} make
 */

/** @typedef {(id: string, inputs: unknown, make: () => Nodes) => void} Part */
/** @typedef {{title: string, house: Record<string, any>, figures: string[], map: boolean, players: {least: number, most: number}}} About */
/** @typedef {{form: Nodes, read: () => {setup: object, map?: boolean}}} Seating */

/**
 * What each game's folder gives to the pages.
 * @typedef {object} GamePage
 * @property {import("../modern/types.js").Form} [form] its count-up, if it has points
 * @property {(state: State, match: any, part: Part) => boolean} [whole] true if it drew something in place of the table
 * @property {(state: State, match: any, part: Part) => void} draw the table's parts
 * @property {(state: State, match: any) => Ask[]} [asks] the game's own questions
 * @property {(state: State, match: any) => boolean} [watched] a working camera would see all of an ordinary turn
 * @property {string} [victory] what follows a lone winner's name, if not "wins!"
 * @property {(state: State, match: any) => Nodes} [epilogue] shown under the final scores
 * @property {(recorded: string[], done: (space: string) => unknown) => void} [pickSpace] for a game on a map
 * @property {() => void} fix
 * @property {(about: About, practice: boolean) => Seating} seating
 * @property {(kind: string, card: any) => Nodes} face
 * @property {(kind: string | null, card: any, done: (kind: string, card: object) => unknown) => void} edit
 */

export {};
