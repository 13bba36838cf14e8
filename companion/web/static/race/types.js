// The shape of /api/state during Race to Adventure.
import { current } from "../game/live.js";

/** @typedef {import("../game/types.js").State} State */
/** @typedef {{move: number, rotate: string | null, embers: number, cataclysm: boolean, title?: string | null}} Card */
/** @typedef {{name: string, figures: string[], score: number, normal: number, special: number, heart: boolean, other_points: Record<string, number>}} Player */
/** @typedef {{players: Player[], gold: {found: number, most: number}, deck_counted: boolean}} Own */
/** @typedef {Own & Omit<import("../modern/types.js").View, "players">} View */
/** @typedef {import("../game/types.js").Match<View> & import("../island/types.js").Island} Match */

/** The match on screen. */
export function now() {
  return /** @type {Match | null} */ (current().match);
}
