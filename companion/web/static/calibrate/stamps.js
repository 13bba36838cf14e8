// What a space can be marked as, in each game.

/** @type {Record<string, { name: string, sign: string, paint: string, hint?: string, single?: boolean }>} */
export const STAMPS = {
  helipad: { name: "Helipad", sign: "H", paint: "#ffffff", single: true },
  copter: { name: "Hello-copter", sign: "✚", paint: "#7fd0ff", hint: "Tap where the Hello-copter lands." },
  cave: { name: "Cave", sign: "1", paint: "#c9b9d6", hint: "Pick a number, then tap its caves." },
  slab: {
    name: "Treasure",
    sign: "◆",
    paint: "#f7c531",
    hint: "Tap a slab. Then tap any other space that reaches it.",
  },
  heart: { name: "Heart", sign: "♥\ufe0e", paint: "#ff8b84", hint: "Tap the space that reaches the Heart." },
  snapshot: { name: "Snapshot", sign: "◉", paint: "#6fdc8c", hint: "Pick a colour, then tap its spaces." },
  bridge: { name: "Bridge", sign: "=", paint: "#e0b07a" },
  ladder: { name: "Ladder", sign: "#", paint: "#e0b07a" },
  river_end: { name: "River end", sign: "≈", paint: "#7fd0ff", hint: "Tap where each river or chute ends." },
  dark: { name: "Dark", sign: "■", paint: "#a3a3ad", hint: "Tap each dark space." },
  start: { name: "Start", sign: "S", paint: "#6fdc8c", single: true },
  pit: { name: "Pit", sign: "P", paint: "#ff9433", hint: "Tap each smolder pit. Link it to the space outside it." },
  water: { name: "Water", sign: "≈", paint: "#7fd0ff", hint: "Tap where a figure lands that falls off a bridge." },
  altar: { name: "Altar", sign: "A", paint: "#b072f5", single: true },
  summit: { name: "Summit", sign: "▲", paint: "#ff8b84", single: true },
  dock: { name: "Dock", sign: "D", paint: "#ffffff", single: true },
  unseen: { name: "Hidden", sign: "?", paint: "#a3a3ad", hint: "Tap each space that the camera cannot see." },
};
