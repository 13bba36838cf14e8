// The game page: draws each part again when what it shows has changed.
import { byId, fill, toast } from "../lib/dom.js";
import { followMoments } from "../moments/moments.js";
import { wakeSound } from "../moments/sounds.js";
import { announce, clearThroat } from "./announcer.js";
import { stayAwake } from "./awake.js";
import { chips, notices, status, tools } from "./bar.js";
import { question, story } from "./dock.js";
import { finale } from "./finale.js";
import { fold, unfoldOnTouch } from "./fold.js";
import { isLoaded, loadGame, pageOf } from "./games.js";
import { LIGHT_PARTS, light } from "./light.js";
import { follow, isWatching, redraw } from "./live.js";
import { news } from "./news.js";
import { cameraAsks } from "./questions.js";
import { checklist, home } from "./screens.js";
import { followLeftOvers, leftOvers } from "./story.js";
import { disarm, interlude, isControl, onTv } from "./tv.js";

/** @import { Part, State } from "./types.js" */

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();
let seenUnderWay = 0; // the id of the latest match that this page showed before its end

/**
 * @param {State} state
 * @param {Part} part
 * @returns {boolean} whether something else shows in place of the table
 */
function wholeScreen(state, part) {
  const { match } = state;
  const phase = match?.view.phase;
  if (!match) part("whole", [state.camera.activity === "off", state.table.calibrated], () => home(state));
  else if (phase === "over") finale(state, match, part, seenUnderWay === match.id);
  else if (phase === "setup") part("whole", phase, () => checklist(state, match));
  else if (phase === "counting" && onTv) part("whole", phase, () => interlude("Counting up…"));
  else return pageOf(match.game).whole?.(state, match, part) ?? false;
  return true;
}

/**
 * @param {State} state
 * @param {import("./types.js").Match<any>} match
 * @param {Part} part
 */
function table(state, match, part) {
  const page = pageOf(match.game);
  Object.assign(byId("table").dataset, { game: match.game, players: match.standing.players.length });
  const watched = state.practice ? state.practice.autoplay : isWatching(state) && !!page.watched?.(state, match);
  fold(watched && !match.view.light);
  part("whole", null, () => null);
  const isLight = byId("table").classList.toggle("light", !!match.view.light);
  page.draw(state, match, (id, inputs, make) => (isLight && LIGHT_PARTS.includes(id)) || part(id, inputs, make));
  if (isLight) light(match, part);
  question([...cameraAsks(state, match), ...(page.asks?.(state, match) ?? [])], part);
  part("story", [match.story, match.replays], () => story(match));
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
  part("status", [state.camera, state.doubts.length, state.paused, state.practice?.autoplay, phase], () =>
    status(state),
  );
  part("chips", [phase, match?.guesses.length, match?.cards_waiting.length], () => chips(match));
  part("tools", [match?.undo, match?.redo, phase], () => tools(match));
  const mapFits = match && "map_fits" in match && match.map_fits;
  part(
    "notices",
    [state.camera, state.vulkar, state.notices, state.table.calibrated, phase, mapFits, leftOvers()],
    () => notices(state),
  );
  const atTheTable = !wholeScreen(state, part);
  document.body.classList.toggle("at-table", atTheTable);
  byId("table").hidden = !atTheTable;
  if (match && atTheTable) table(state, match, part);
}

document.addEventListener("click", clearThroat, { once: true });
unfoldOnTouch();
for (const type of ["click", "keydown"]) document.addEventListener(type, wakeSound);
follow(draw, (state, caughtUp) => {
  const events = news(state.match, caughtUp);
  followLeftOvers(state.match, events);
  followMoments(state, events);
  announce(state.match, events, caughtUp);
});
