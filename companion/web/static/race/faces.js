// What the cards show.
import { actionFace, CATACLYSM, EMBER, editAction, OTHER } from "../modern/faces.js";

/**
 * @param {string} picture
 * @param {string} word
 * @returns {import("../modern/faces.js").Sign}
 */
function rotation(picture, word) {
  const rotate = word.toLowerCase();
  return {
    picture,
    word,
    count: (card) => +(card.rotate === rotate),
    tapped: (card) => ({ rotate: card.rotate === rotate ? null : rotate }),
  };
}

const SIGNS = [rotation("quake", "Earthquake"), rotation("hand", "Steal"), EMBER, CATACLYSM, OTHER];

/** @type {import("../game/types.js").GamePage["face"]} */
export const face = (_kind, card) => actionFace(SIGNS, card);

/** @type {import("../game/types.js").GamePage["edit"]} */
export const edit = (_kind, card, done) => editAction(SIGNS, { rotate: null, embers: 0, cataclysm: false }, card, done);
