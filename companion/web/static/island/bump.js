// After a bump: where everything stood, over the live picture.

import { icon, shape } from "../game/icons.js";
import { send } from "../game/live.js";
import { keepFresh } from "../lib/api.js";
import { paint } from "../lib/colours.js";
import { button, el, fill, svg } from "../lib/dom.js";

/** @param {import("./types.js").Match} match */
export function bump(match) {
  const marks = match.bump ?? [];
  const live = keepFresh(el("img", { alt: "The table now" }), "/api/camera.jpg");
  const drawing = svg("svg", { "aria-hidden": true });
  live.onload = () => {
    drawing.setAttribute("viewBox", `0 0 ${live.naturalWidth} ${live.naturalHeight}`);
    const scale = live.naturalWidth / 700;
    const rings = marks.map(({ figure, pose, at, back }) =>
      svg(
        "g",
        { transform: `translate(${at}) scale(${scale})`, opacity: back ? 0.35 : 1 },
        svg("circle", { r: 18, fill: "none", stroke: "#fff", "stroke-width": 7 }),
        svg("circle", { r: 18, fill: "none", stroke: paint(figure), "stroke-width": 4 }),
        svg("g", { transform: "translate(16 -36)", stroke: "#fff" }, shape(pose, figure)),
      ),
    );
    fill(drawing, rings);
  };
  const ticks = marks.map(({ figure, pose, back }) =>
    el(
      "span",
      { class: back ? "tick done" : "tick" },
      icon(pose, figure),
      `${match.view.figures[figure].who} ${back ? "✓" : "…"}`,
    ),
  );
  return el(
    "section",
    { class: "panel stack wide" },
    el("h1", {}, "Put everything back"),
    el(
      "div",
      { class: "row" },
      ticks,
      button("Done", () => send("/api/bump", { restoring: false }), { class: "primary" }),
    ),
    el("div", { class: "overlay" }, live, drawing),
  );
}
