// The calibration page: its steps, and moving between them.

import { pauseWhileHere } from "../devices/setting-up.js";
import { post } from "../lib/api.js";
import { button, byId, closeSheet, el, fill, toast } from "../lib/dom.js";
import { boardStep } from "./board.js";
import { cameraStep } from "./camera.js";
import { cardStep, tinStep } from "./card.js";
import { address, draft, news, nextStep, refresh, settled } from "./draft.js";
import { extrasStep } from "./extras.js";
import { gameStep, sameIslandStep } from "./games.js";
import { guideStep, openQuestion } from "./guide.js";
import { kindlingStep, logsStep } from "./kindling.js";
import { landmarksStep } from "./landmarks.js";
import { lensStep } from "./lens.js";
import { editStep } from "./map.js";
import { piecesStep } from "./pieces.js";
import { pilesStep } from "./piles.js";
import { proposeStep } from "./propose.js";
import { placeStep, tryStep } from "./tryout.js";

/** @typedef {import("./types.js").Step} Step */

/** @param {import("./types.js").Screen} screen */
function mapStep(screen) {
  if (draft.loose) return landmarksStep(screen, draft.loose);
  if (!draft.board) return proposeStep(screen);
  return openQuestion() ? guideStep(screen) : editStep(screen);
}

/** @type {Record<string, Step>} */
const EVERY_GAME = {
  game: { show: gameStep },
  camera: { show: cameraStep },
  extras: { show: extrasStep },
  piles: { show: pilesStep, under: "extras" },
  try: { show: tryStep },
};

/** @type {Record<import("./types.js").Draft["table"], Record<string, Step>>} */
const BY_TABLE = {
  campfire: {
    card: { show: cardStep },
    tin: { show: tinStep, under: "card" },
    pieces: { show: kindlingStep },
    logs: { show: logsStep },
  },
  island: {
    same: { show: sameIslandStep, under: "board" },
    board: { show: boardStep },
    figures: { show: (screen) => piecesStep(screen, "standing") },
    map: { show: mapStep },
    propose: { show: proposeStep, under: "map" },
    edit: { show: editStep, under: "map" },
    fallen: { show: (screen) => piecesStep(screen, "fallen"), under: "extras" },
    treasures: { show: (screen) => piecesStep(screen, "treasures"), under: "extras" },
    lens: { show: lensStep, under: "extras" },
    place: { show: placeStep, under: "try" },
  },
};

const steps = () => ({ ...EVERY_GAME, ...BY_TABLE[draft.table] });
let current = "";

function showTabs() {
  if (!draft.game) return;
  const here = steps()[current]?.under ?? current;
  const tabs = [
    ...draft.steps,
    { step: "extras", title: "Extras", buys: "You can play without any of these.", done: false },
    { step: "try", title: "Play", buys: "Try it out, and then play.", done: false },
  ];
  fill(
    byId("steps"),
    tabs.map(({ step, title, done }) =>
      button(title, () => go(step), { "aria-pressed": step === here, class: done ? "done" : "" }),
    ),
  );
  byId("buys").textContent = tabs.find(({ step }) => step === here)?.buys ?? "";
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
  if (Object.keys(steps()).includes(asked)) return go(asked);
  return go(draft.twin && !draft.photo && !draft.board ? "same" : nextStep());
}

async function open() {
  await refresh();
  news.addEventListener("change", showTabs);
  news.addEventListener("stale", () => go(current));
  window.addEventListener("hashchange", begin);
  // A game in play may have the camera on another table. The practice table refuses, and the page says so later.
  pauseWhileHere("calibrating", () => post(address("watch")).catch(() => {}));
  begin();
  if (draft.notice) toast(draft.notice);
}

if (byId("work").dataset.game) open().catch(toast);
else go("game");
