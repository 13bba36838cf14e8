// The fire, close up, beside the card that was drawn.
import { current } from "../game/live.js";
import { keepFresh } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { pieceIcon } from "./faces.js";

/** @import { State } from "../game/types.js" */
/** @import { Match } from "./types.js" */

// What the close-up always shows round the campfire's card, in the card's diagonals.
const [ACROSS, ABOVE, BELOW] = [2, 1.6, 0.6];

/**
 * The camera's picture takes in the whole table, in which the fire is small.
 * @param {HTMLImageElement} image
 */
function closeIn(image) {
  const [{ fire }, frame] = [current().table, image.parentElement];
  if (!fire || !frame) return;
  const [width, height] = [frame.clientWidth, frame.clientHeight];
  const scale = Math.min(width / ACROSS, height / (ABOVE + BELOW)) / fire.width;
  /** @type {(middle: number, whole: number, room: number) => number} */
  const offset = (middle, whole, room) =>
    whole < room ? (room - whole) / 2 : Math.min(0, Math.max(room - whole, room / 2 - middle));
  const [wide, high] = [image.naturalWidth * scale, image.naturalHeight * scale];
  const left = offset(fire.at[0] * scale, wide, width);
  const top = offset((fire.at[1] - (fire.width * (ABOVE - BELOW)) / 2) * scale, high, height);
  image.style.cssText = `inset: ${top}px auto auto ${left}px; width: ${wide}px; height: ${high}px`;
}

function live() {
  const image = el("img", { alt: "The campfire" });
  image.onload = () => closeIn(image);
  return keepFresh(image, "/api/camera.jpg", 90);
}

/**
 * The real symbols are tiny, so the card is shown large: as the camera saw it, or else as it was entered.
 * @param {State} state
 * @param {Match} match
 */
export function picture({ camera, table }, { view: { turn }, card_number, id }) {
  const watched = table.calibrated && camera.activity !== "off";
  const fire = watched ? live() : el("img", { src: "/static/art/campfire.svg", alt: "" });
  const pieces = turn.card?.pieces ?? Array(turn.rain).fill("rain");
  const seen = card_number > 0 && table.places.includes(turn.rain ? "tracker" : "discard");
  const shown = seen
    ? el("img", { src: `/api/card.jpg?card=${id}-${card_number}-${Date.now()}`, alt: "The card, as the camera saw it" })
    : pieces.length > 0 && el("span", { class: "pieces" }, pieces.map(pieceIcon));
  return el("div", { class: "camp" }, el("div", {}, fire), turn.drawn && shown && el("div", { class: "drawn" }, shown));
}
