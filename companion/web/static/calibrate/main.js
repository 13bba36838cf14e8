// The calibration page: its steps, and moving between them.

import { button, byId, closeSheet, el, fill, toast } from "../lib/dom.js";
import { boardStep } from "./board.js";
import { cameraStep } from "./camera.js";
import { draft, news, refresh, settled } from "./draft.js";
import { extrasStep } from "./extras.js";
import { lensStep } from "./lens.js";
import { mapStep } from "./map.js";
import { piecesStep } from "./pieces.js";
import { placeStep, tryStep } from "./tryout.js";

/** @typedef {import("./types.js").Screen} Screen */

/** @type {Record<string, { show: (screen: Screen) => unknown, tab?: string, under?: string, done?: () => unknown }>} */
const STEPS = {
  camera: { show: cameraStep, tab: "Camera", done: () => draft.from_camera },
  board: { show: boardStep, tab: "Board", done: () => draft.outline.length },
  figures: { show: (screen) => piecesStep(screen, "standing"), tab: "Figures", done: () => draft.figures.length },
  map: { show: mapStep, tab: "Map", done: () => draft.board && !draft.faults.length },
  extras: { show: extrasStep, tab: "Extras" },
  fallen: { show: (screen) => piecesStep(screen, "fallen"), under: "extras" },
  treasures: { show: (screen) => piecesStep(screen, "treasures"), under: "extras" },
  lens: { show: lensStep, under: "extras" },
  try: { show: tryStep, tab: "Try it", done: () => draft.saved && !draft.unsaved },
  place: { show: placeStep, under: "try" },
};

let current = "";

function showTabs() {
  const tabs = Object.entries(STEPS).filter(([, step]) => step.tab);
  const here = STEPS[current]?.under ?? current;
  fill(
    byId("steps"),
    tabs.map(([name, step]) =>
      button(step.tab, () => go(name), { "aria-pressed": name === here, class: step.done?.() ? "done" : "" }),
    ),
  );
}

/** @param {string} name */
async function go(name) {
  await settled();
  current = name;
  history.replaceState(null, "", `#${name}`);
  closeSheet();
  const pictures = el("div", { id: "pictures" });
  const panel = el("section", { id: "panel", class: "panel stack" });
  fill(byId("work"), pictures, panel).dataset.step = name;
  showTabs();
  STEPS[name].show({ pictures, panel, go });
}

function begin() {
  const asked = location.hash.slice(1);
  const first = draft.saved?.watched && !draft.unsaved ? "try" : "camera";
  go(Object.keys(STEPS).includes(asked) ? asked : first);
}

news.addEventListener("change", showTabs);
news.addEventListener("stale", () => go(current));
refresh().then(() => {
  begin();
  window.addEventListener("hashchange", begin);
  if (draft.notice) toast(draft.notice);
}, toast);
