// Our own small pictures, on a 24 by 24 grid. Each kind of treasure has a shape as well as a colour.
import { paint } from "../lib/colours.js";
import { svg } from "../lib/dom.js";

const PAWN = "M12 1a4 4 0 0 1 2.4 7.2L19 13l-2 2-2-2 1 7h3v3H5v-3h3l1-7-2 2-2-2 4.6-4.8A4 4 0 0 1 12 1z";
const TURN = "M12 3a9 9 0 1 0 9 10h-3.2A5.9 5.9 0 1 1 16 7.8L13 11h9V2l-3.7 3.6A9 9 0 0 0 12 3z";
const FLAME = "M12.5 1c1 4.5 8 7.5 8 14a8.5 8 0 0 1-17 0c0-3 1.5-5 3.5-7 0 2 .5 3 1.5 3.5 0-4 1-8 4-10.5z";

/** @type {Record<string, [path: string, colour?: string, transform?: string]>} */
const SHAPES = {
  red: ["M7 3h10l6 7-11 12L1 10z", paint("red")],
  blue: ["M12 1c4 6 8 9.5 8 14a8 8 0 0 1-16 0c0-4.5 4-8 8-14z", paint("blue")],
  gold: ["M1 5l6 6 5-9 5 9 6-6-2.5 16h-17z", paint("gold")],
  unknown: ["M12 1l10 5.5v11L12 23 2 17.5v-11z", "#a99bb8"],
  heart: ["M12 22C5 16 1 12.5 1 8a5.8 5.8 0 0 1 11-2.5A5.8 5.8 0 0 1 23 8c0 4.5-4 8-11 14z", "#ff5c9a"],
  penny: ["M12 1a11 11 0 1 0 .01 0zM12 5l2 4.6 5 .5-3.8 3.3 1.1 4.9-4.3-2.6-4.3 2.6 1.1-4.9L5 10.1l5-.5z", "#e39a62"],
  snapshot: ["M1 7h5l2-3h8l2 3h5v14H1zM12 9a4.5 4.5 0 1 0 .01 0z"],
  standing: [PAWN],
  fallen: [PAWN, undefined, "rotate(80 12 12)"],
  copter: ["M5 3h18v2h-8v2c4.5 0 7 3.5 7 7 0 2-2 3-4 3v2h4v2H8v-2h3v-2l-3-4H2L0 7h3l1 3h5c1-2 2-3 4-3V5H5z"],
  helipad: ["M12 1a11 11 0 1 0 .01 0zM7 6h3v4.5h4V6h3v12h-3v-4.5h-4V18H7z"],
  ember: ["M12 4a8 8 0 1 0 .01 0zM9.5 7.5a2 2 0 1 0 .01 0z", "#ff9a3d"],
  fireball: [FLAME, "#ff5a36"],
  clockwise: [TURN],
  anticlockwise: [TURN, undefined, "matrix(-1 0 0 1 24 0)"],
  card: ["M6 1h12q2 0 2 2v18q0 2-2 2H6q-2 0-2-2V3q0-2 2-2zM12 7l-4 5 4 5 4-5z"],
  souvenir: ["M7 7V3h10v4h6v14H1V7zM9.5 5v2h5V5zM10 12v4h4v-4z"],
  idol: ["M4 23L2 3l5 4 2-6 3 4 3-4 2 6 5-4-2 20zM6 10l1 4 4-1zM18 10l-5 3 4 1zM9 16v4h6v-4z"],
  log: ["M3 8h18a3 4 0 0 1 0 8H3a3 4 0 0 1 0-8zM21 10.5a1 1.5 0 1 0 .01 0z", "#b07a48"],
  cube: ["M12 2l9 4.5L12 11 3 6.5zM2.5 8l9 4.5V23l-9-4.5zM21.5 8l-9 4.5V23l9-4.5z"],
  spotted: ["M3 3h18v18H3zM12 8a4 4 0 1 0 .01 0z"],
  storm: [
    "M6 14a4.5 4.5 0 0 1 0-9 6.5 6.5 0 0 1 12 1 4 4 0 0 1 0 8zM6 16h2l-2 6H4zM12 16h2l-2 6h-2zM18 16h2l-2 6h-2z",
    paint("sky"),
  ],
  hand: ["M8 12V3h2.5v8h1V1H14v10h1V3h2.5v9h1V6H21v10q0 7-7.5 7Q9 23 7 19l-4.5-7L5 11l3 4z"],
  tent: ["M12 2l12 20h-8l-4-9-4 9H0z"],
  normal: ["M12 1l10 5.5v11L12 23 2 17.5v-11zM12 7l-5 5 5 5 5-5z", "#5fd6c4"],
  quake: ["M0 13h4l3-9 5 14 4-10 2 5h6v3h-8l-.2-.5L12 24 7 11l-1 5H0z"],
  cup: [
    "M6 2h12v2h5v3q0 5-6 6-1 2.5-3.5 3v3H18v3H6v-3h4.5v-3Q8 15.5 7 13q-6-1-6-6V4h5zM3 6v1q0 3 3.2 3.8L6 6zM18 6l-.2 4.8Q21 10 21 7V6z",
    paint("gold"),
  ],
  voice: ["M1 8h5l7-6v20l-7-6H1zM16 7q5 5 0 10l-1.5-1.5q3-3.5 0-7zM19.5 3q8 9 0 18L18 19.5q6.5-7.5 0-15z"],
  sun: [
    "M12 6a6 6 0 1 0 .01 0zM11 0h2v4h-2zM11 20h2v4h-2zM0 11h4v2H0zM20 11h4v2h-4zM3 4l1-1 3 3-1 1zM17 18l1-1 3 3-1 1zM20 3l1 1-3 3-1-1zM6 17l1 1-3 3-1-1z",
  ],
  tv: ["M1 3h22v15H1zM3.5 5.5v10h17v-10zM7 20h10v2H7z"],
  play: ["M5 2l17 10L5 22z"],
  mute: [
    "M1 8h5l7-6v20l-7-6H1zM15 9.5L16.5 8l2.5 2.5L21.5 8 23 9.5 20.5 12l2.5 2.5-1.5 1.5-2.5-2.5-2.5 2.5-1.5-1.5 2.5-2.5z",
  ],
  star: ["M12 1l3.2 7.3 7.8.7-6 5.2 1.8 7.8L12 18l-6.8 4L7 14.2 1 9l7.8-.7z", paint("gold")],
  pencil: ["M2 22l1.5-6.5L16 3l5 5L8.5 20.5zM17.5 1.5L19 0l5 5-1.5 1.5z"],
  guess: [
    "M12 1a11 11 0 1 0 .01 0zM7.5 9a4.5 4 0 1 1 7 3.3q-1 .7-1 2.2h-3q0-2.7 2-4t-.5-2.7q-1.5 0-1.5 1.2zM10.5 16h3v3h-3z",
  ],
  eye: ["M0 12Q12-3 24 12 12 27 0 12zM12 7.5a4.5 4.5 0 1 0 .01 0z"],
};

/**
 * @param {string} name
 * @param {string | null} [colour] a figure's or a snapshot's
 */
export function shape(name, colour) {
  const [d, own, transform] = SHAPES[name];
  return svg("path", { d, transform, fill: colour ? paint(colour) : (own ?? "currentColor"), "fill-rule": "evenodd" });
}

/**
 * The picture for a title such as "Red treasures" or "Snapshots", if there is one.
 * @param {string} title
 */
export function iconNamedIn(title) {
  const words = title.toLowerCase().split(" ");
  return words.map((word) => word.replace(/s$/, "")).find((word) => Object.keys(SHAPES).includes(word));
}

/**
 * @param {string} name
 * @param {string | null} [colour]
 * @param {string} [label] for a picture that stands without words
 */
export function icon(name, colour, label) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", ...meaning }, shape(name, colour));
}
