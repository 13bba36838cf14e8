// The shapes of what the calibration API sends, and of a step of the page.

/**
 * @typedef {[number, number]} Point
 * @typedef {{ name: string, size: Point }} Photo
 * @typedef {{ at: Point, marks: string[], cave: number | null, slab: string | null, snapshot: string | null, pit?: string | null }} Space
 * @typedef {{ name: string, at: Point }} Tap
 * @typedef {"standing" | "fallen" | "treasures"} Subject
 * @typedef {{ photo: Photo, shows: Subject, taps: Tap[] }} Shot
 * @typedef {{ message: string, at: Point[], tool: string | null, doubtful: string[] }} Fault
 * @typedef {{ size: Point, outlines: Record<string, Point[]> }} Places
 */

/**
 * @typedef {object} Question
 * @property {string} name
 * @property {string} ask
 * @property {string} hint
 * @property {"one" | "many"} taps
 * @property {string} stamp
 * @property {number | null} cave
 * @property {boolean} linked
 */

/**
 * @typedef {object} Board
 * @property {Record<string, Space>} spaces
 * @property {[string, string][]} links
 * @property {Record<string, Point>} slabs
 * @property {Point | null} copter
 */

/**
 * @typedef {object} Campfire
 * @property {Photo} empty
 * @property {Point[]} card the long edge first
 * @property {Point[]} tin
 * @property {Photo | null} pieces
 * @property {Record<string, Point>} taps
 * @property {Photo | null} start
 */

/**
 * @typedef {object} Saved
 * @property {boolean} watched
 * @property {Photo | null} photo
 * @property {Point[]} outline
 * @property {Board | null} board
 * @property {Places | null} places
 */

/**
 * @typedef {object} Draft
 * @property {string} game
 * @property {string} title
 * @property {"island" | "campfire"} table
 * @property {{ step: string, title: string, buys: string, done: boolean }[]} steps
 * @property {Question[]} questions
 * @property {string[] | null} answered null unless the map was proposed
 * @property {string[]} stamps
 * @property {boolean} draft_map
 * @property {string | null} twin the title of a game that is set up, and whose island may be the same
 * @property {boolean} same_island
 * @property {boolean} learned
 * @property {Record<string, Point[]>} [tokens] by kind, from the last proposal of a map
 * @property {string[]} [guessed] the spaces that it could not see
 * @property {[string, string][]} [alike] the figures that looked too alike at the last save
 * @property {number} revision
 * @property {Photo | null} photo
 * @property {boolean} from_camera
 * @property {Point[]} outline
 * @property {Shot[]} shots
 * @property {string[]} figures
 * @property {Board | null} board
 * @property {{ board: Board, photo: Photo | null } | null} loose
 * @property {object | null} lens
 * @property {boolean} lock_camera
 * @property {Fault[]} faults
 * @property {boolean} unsaved
 * @property {Saved | null} saved
 * @property {string | null} notice
 * @property {string[]} colours
 * @property {string[]} treasures
 * @property {Point} sheet
 * @property {Campfire | null} campfire
 * @property {Record<string, Point>} card_sizes millimetres, by name
 * @property {Point | null} card_size
 * @property {Places | null} places
 * @property {Record<string, string>} place_words
 */

/**
 * What a step is given. The panel leaves the page with the step, so a late answer cannot draw over the next one.
 * @typedef {object} Screen
 * @property {HTMLElement} pictures
 * @property {HTMLElement} panel
 * @property {(step: string) => void} go
 */

/**
 * A step has a tab of its own, or lies under another's.
 * @typedef {{ show: (screen: Screen) => unknown, under?: string }} Step
 */

export {};
