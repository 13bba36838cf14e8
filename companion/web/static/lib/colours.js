// How the colours that players pick are painted.

/** @type {Record<string, string>} */
export const PAINT = {
  red: "#f0483e",
  orange: "#ff9433",
  yellow: "#ffe14d",
  green: "#4cc764",
  teal: "#2cc4b8",
  sky: "#7fd0ff",
  blue: "#4f86ff",
  purple: "#b072f5",
  pink: "#ff8cc6",
  white: "#f6f6f6",
  grey: "#a3a3ad",
  black: "#55555f",
  brown: "#b07a48",
};

/** @param {string} colour */
export function paint(colour) {
  if (colour === "gold") return "#f7c531";
  return Object.keys(PAINT).includes(colour) ? PAINT[colour] : "#cfc4d8";
}

const SPARE = ["orange", "sky", "green", "pink", "yellow", "purple"];

/**
 * Players who have no figure get a colour by their seat.
 * @param {number} seat
 * @param {string | null} [figure]
 */
export function seatColour(seat, figure) {
  return figure ?? SPARE[seat % SPARE.length];
}
