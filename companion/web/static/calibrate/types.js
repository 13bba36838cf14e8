// The shapes of what the calibration API sends, and of a step of the page.

/**
 * @typedef {[number, number]} Point
 * @typedef {{ name: string, size: Point }} Photo
 * @typedef {{ at: Point, marks: string[], cave: number | null, slab: string | null, snapshot: string | null }} Space
 * @typedef {{ name: string, at: Point }} Tap
 * @typedef {"standing" | "fallen" | "treasures"} Subject
 * @typedef {{ photo: Photo, shows: Subject, taps: Tap[] }} Shot
 * @typedef {{ message: string, at: Point[], tool: string | null }} Fault
 */

/**
 * @typedef {object} Board
 * @property {Record<string, Space>} spaces
 * @property {[string, string][]} links
 * @property {Record<string, Point>} slabs
 * @property {Point | null} copter
 */

/**
 * @typedef {object} Draft
 * @property {string} game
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
 * @property {{ watched: boolean, photo: Photo | null, outline: Point[], board: Board | null } | null} saved
 * @property {string | null} notice
 * @property {string[]} colours
 * @property {string[]} treasures
 * @property {Point} sheet
 */

/**
 * What a step is given. The panel leaves the page with the step, so a late answer cannot draw over the next one.
 * @typedef {object} Screen
 * @property {HTMLElement} pictures
 * @property {HTMLElement} panel
 * @property {(step: string) => void} go
 */

export {};
