// Hands for the practice table: drag a figure, tap it to topple it, tap a treasure to take it.

import { shape } from "../game/icons.js";
import { send } from "../game/live.js";
import { el, svg } from "../lib/dom.js";
import { distance, pointIn, selected } from "./board.js";

/** @import { Match, Point, State } from "./types.js" */

/** @type {Point | null} where the finger went down on a figure */
let from = null;

export function dragging() {
  return from !== null;
}

/**
 * @param {SVGSVGElement} drawing
 * @param {string} figure
 * @param {Point} at
 * @param {boolean} onTable
 */
function handle(drawing, figure, at, onTable) {
  const pawn = svg(
    "g",
    { transform: "translate(-20 -36) scale(1.7)", opacity: onTable ? "0" : 1 },
    shape("standing", figure),
  );
  const group = svg("g", { class: "handle", "data-grab": figure }, svg("circle", { cy: -12, r: 28 }), pawn);
  const put = (/** @type {Point} */ point) => group.setAttribute("transform", `translate(${point})`);
  put(at);
  group.onpointerdown = (event) => {
    from = pointIn(drawing, event);
    group.setPointerCapture(event.pointerId);
  };
  group.onpointermove = (event) => {
    if (!from) return;
    pawn.setAttribute("opacity", "1");
    put(pointIn(drawing, event));
  };
  group.onpointerup = (event) => {
    const to = pointIn(drawing, event);
    if (from && distance(from, to) > 18) send("/api/practice/deeds", { type: "carry", figure, to });
    else if (from && onTable) send("/api/practice/deeds", { type: "topple", figure });
  };
  group.onlostpointercapture = () => {
    from = null;
    pawn.setAttribute("opacity", onTable ? "0" : "1");
    put(at);
  };
  return group;
}

/**
 * @param {State} state
 * @param {Match} match
 */
export function grab({ practice }, match) {
  if (!practice || practice.autoplay || selected()) return null;
  const drawing = svg("svg", { viewBox: `0 0 ${practice.size.join(" ")}`, "aria-hidden": true });
  for (const { slab, socket, at } of practice.tokens ?? []) {
    const onclick = () => send("/api/practice/deeds", { type: "take", slab, socket });
    drawing.append(svg("circle", { class: "handle", "data-token": slab, cx: at[0], cy: at[1], r: 14, onclick }));
  }
  const [x, y] = match.board?.copter ?? [640, 660];
  Object.keys(match.view.figures).forEach((colour, index) => {
    const piece = practice.figures?.[colour];
    if (piece) drawing.append(handle(drawing, colour, piece.at, true));
    else if (match.view.figures[colour].place !== "aboard")
      drawing.append(handle(drawing, colour, [x + 80 + 58 * index, y + 10], false));
  });
  const treasures = practice.tokens?.length ? " Tap a treasure to take it." : "";
  return [drawing, el("p", { class: "hint" }, `Drag a figure to move it. Tap it to topple it.${treasures}`)];
}
