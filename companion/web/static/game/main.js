// The game page: draws each part again when what it shows has changed.
import { byId, fill, toast } from "../lib/dom.js";
import { announce, clearThroat } from "./announcer.js";
import { stayAwake } from "./awake.js";
import { notices, status, story, tools } from "./bar.js";
import { finale } from "./finale.js";
import { isLoaded, loadGame, pageOf } from "./games.js";
import { follow, redraw } from "./live.js";
import { cardQuestion, question } from "./questions.js";
import { checklist, home } from "./screens.js";
import { disarm, interlude, isControl, onTv } from "./tv.js";

/** @import { Part, State } from "./types.js" */

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();
let seenUnderWay = 0; // the id of the latest match that this page showed before its end

/**
 * @param {State} state
 * @param {Part} part
 * @returns {boolean} whether it is the table that shows
 */
function screen(state, part) {
  const { match } = state;
  const phase = match?.view.phase;
  if (!match) part("whole", [state.camera.activity === "off", state.table.calibrated], () => home(state));
  else if (phase === "over") finale(state, match, part, seenUnderWay === match.id);
  else if (phase === "setup") part("whole", phase, () => checklist(state, match));
  else if (phase === "counting" && onTv) part("whole", phase, () => interlude("Counting up…"));
  else return pageOf(match.game).draw(state, match, part);
  return false;
}

/** @param {State} state */
function draw(state) {
  const { match } = state;
  const phase = match?.view.phase;
  if (match && !isLoaded(match.game)) return void loadGame(match.game).then(redraw, toast);

  /**
   * A part that has not changed keeps its nodes, so that no button is replaced under a finger.
   * @type {Part}
   */
  const part = (id, inputs, make) => {
    const [holder, key] = [byId(id), JSON.stringify([match?.id, inputs])];
    if (isControl(id) || drawn.get(holder) === key) return;
    drawn.set(holder, key);
    fill(holder, make());
    if (onTv) disarm(holder);
  };

  if (match && phase !== "over") seenUnderWay = match.id;
  stayAwake(!!match && phase !== "over");
  part("status", [state.camera, state.practice?.autoplay, phase], () => status(state));
  part("tools", [match?.undo, match?.redo, phase], () => tools(match));
  const mapFits = match && "map_fits" in match && match.map_fits;
  part("notices", [state.camera, state.vulkar, state.notices, mapFits], () => notices(state));
  const atTheTable = screen(state, part);
  document.body.classList.toggle("at-table", atTheTable);
  byId("table").hidden = !atTheTable;
  byId("table").dataset.game = match?.game;
  if (!match || !atTheTable) return;
  part("whole", null, () => null);
  const asked = [match.question, match.card_question, match.card_question && match.card_number];
  part("question", asked, () => [question(match), cardQuestion(match)]);
  part("story", [match.story, match.replays], () => story(match));
}

document.addEventListener("click", clearThroat, { once: true });
follow(draw, (state, caughtUp) => announce(state.match, caughtUp));
