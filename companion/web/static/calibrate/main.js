// The calibration page: its steps, and moving between them.

import { button, byId, closeSheet, el, fill, toast } from "../lib/dom.js";
import { boardStep } from "./board.js";
import { cameraStep } from "./camera.js";
import { cardStep, tinStep } from "./card.js";
import { draft, isCampfire, news, refresh, settled } from "./draft.js";
import { extrasStep } from "./extras.js";
import { kindlingStep, logsStep, piecesShown } from "./kindling.js";
import { lensStep } from "./lens.js";
import { mapStep } from "./map.js";
import { piecesStep } from "./pieces.js";
import { pilesStep } from "./piles.js";
import { placeStep, tryStep } from "./tryout.js";

/** @typedef {import("./types.js").Step} Step */

/** @type {Step} */
const TRY = { show: tryStep, tab: "Try it", done: () => draft.saved && !draft.unsaved };

/** @type {Record<string, Step>} */
const CAMPFIRE = {
  camera: { show: cameraStep, tab: "Camera", done: () => draft.campfire },
  card: { show: cardStep, tab: "Card", done: () => draft.campfire?.card.length },
  tin: { show: tinStep, under: "card" },
  pieces: { show: kindlingStep, tab: "Pieces", done: piecesShown },
  logs: { show: logsStep, tab: "Logs", done: () => draft.campfire?.start },
  piles: { show: pilesStep, tab: "Piles", done: () => draft.places },
  try: TRY,
};

/** @type {Record<string, Step>} */
const ISLAND = {
  camera: { show: cameraStep, tab: "Camera", done: () => draft.from_camera },
  board: { show: boardStep, tab: "Board", done: () => draft.outline.length },
  figures: { show: (screen) => piecesStep(screen, "standing"), tab: "Figures", done: () => draft.figures.length },
  map: { show: mapStep, tab: "Map", done: () => draft.board && !draft.faults.length },
  extras: { show: extrasStep, tab: "Extras" },
  fallen: { show: (screen) => piecesStep(screen, "fallen"), under: "extras" },
  treasures: { show: (screen) => piecesStep(screen, "treasures"), under: "extras" },
  lens: { show: lensStep, under: "extras" },
  piles: { show: pilesStep, under: "extras" },
  try: TRY,
  place: { show: placeStep, under: "try" },
};

const steps = () => (isCampfire() ? CAMPFIRE : ISLAND);
let current = "";

function showTabs() {
  const tabs = Object.entries(steps()).filter(([, step]) => step.tab);
  const here = steps()[current]?.under ?? current;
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
  steps()[name].show({ pictures, panel, go });
}

function begin() {
  const asked = location.hash.slice(1);
  const first = draft.saved?.watched && !draft.unsaved ? "try" : "camera";
  go(Object.keys(steps()).includes(asked) ? asked : first);
}

news.addEventListener("change", showTabs);
news.addEventListener("stale", () => go(current));
refresh().then(() => {
  begin();
  window.addEventListener("hashchange", begin);
  if (draft.notice) toast(draft.notice);
}, toast);
