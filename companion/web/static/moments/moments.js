// Which events take over the screen, in which order, and which replay goes with them.
import { isWatching } from "../game/live.js";
import { ask } from "../lib/api.js";
import { seatColour } from "../lib/colours.js";
import { prefers } from "../lib/preferences.js";
import { playLate, present } from "./screen.js";

/** @import { Event, Replay, State } from "../game/types.js" */
/** @import { Moment, Showing } from "./screen.js" */

/** @type {Record<string, string>} by an event's type. Any other event that has a moment gets Vul-Kar. */
const SCENES = {
  fall: "fall",
  heart_taken: "heart",
  heart_stolen: "heart",
  copter_came: "copter",
  race_began: "copter",
  gold_found: "gold",
  jewel_taken: "jewel",
  jewel_stolen: "jewel",
  jewel_faked: "jewel",
  storm: "storm",
  collapse: "collapse",
  won: "win",
};
const FILMED = ["fall", "collapse"];
const MOST_WAITING = 3; // with more, the screen would be telling of the past
const REPLAY_KEEPS = 30_000; // milliseconds for which a replay and its fall wait for each other

/** @type {Moment[]} */
let waiting = [];
/** @type {Showing | null} */
let showing = null;
/** @type {Moment | null} kept back until the scores have been revealed */
let win = null;
/** @type {{moment: Moment, until: number} | null} a fall whose replay had not come when its moment ended */
let unfilmed = null;
/** @type {Map<string, number>} when each replay came, or 0 if it is old or has been shown */
const came = new Map();
/** @type {State | null} */
let before = null;

/**
 * A fall that the camera asked about was filmed before it had an event.
 * @param {Moment} moment
 */
function replayFor({ event, scene }) {
  const fresh = (before?.match?.replays ?? []).filter(({ id }) => Date.now() - (came.get(id) ?? 0) < REPLAY_KEEPS);
  const replay = FILMED.includes(scene) && fresh.filter(({ entry }) => !entry || entry === event?.revision).pop();
  if (replay) came.set(replay.id, 0);
  return replay || null;
}

function next() {
  if (!showing && waiting.length) {
    const [moment] = waiting.splice(0, 1);
    const filmed = FILMED.includes(moment.scene) && !!before && isWatching(before);
    showing = present(moment, filmed, (dismissed, replayed) => {
      showing = null;
      if (dismissed) waiting = [];
      else if (filmed && !replayed) unfilmed = { moment, until: Date.now() + REPLAY_KEEPS };
      next();
    });
  }
  const replay = showing && replayFor(showing.moment);
  if (replay) showing?.replay(replay);
}

/** @param {Moment[]} moments */
function add(...moments) {
  if (prefers("moments") && !document.hidden) waiting = [...waiting, ...moments].slice(-MOST_WAITING);
  next();
}

/**
 * @param {Event[]} events
 * @param {import("../game/types.js").Standing} standing
 */
function momentsOf(events, { players }) {
  /** @type {Moment[]} */
  const moments = [];
  for (const event of events) {
    if (!event.moment) continue;
    const seat = Math.max(
      0,
      players.findIndex(({ name }) => name === (event.facts.winners?.[0] ?? event.who)),
    );
    const colour = event.facts.figure ?? seatColour(seat, players[seat].colour);
    const moment = { ...event.moment, scene: SCENES[event.type] ?? "cataclysm", colour, event };
    const last = moments[moments.length - 1];
    // One marble that knocks two figures over is one moment, and so is a Cataclysm that is also the third.
    if (last?.scene !== moment.scene) moments.push(moment);
    else if (last.event?.type !== event.type) Object.assign(last, moment);
    else Object.assign(last, { title: `${last.title} ${moment.title}`, todo: last.todo || moment.todo });
  }
  return moments;
}

/**
 * @param {State} state
 * @param {Event[]} events
 * @returns {Moment[]}
 */
function tallestFire({ table, practice }, events) {
  const [record, was] = [table.tallest_fire_mm, before?.match?.view.tallest_mm];
  const event = events.find(({ type, facts }) => type === "measured" && facts.height_mm > record);
  if (!event || practice || !record || was > record) return [];
  return [
    { scene: "record", title: "A new record!", todo: `The tallest fire yet: ${event.facts.height_mm} mm`, event },
  ];
}

/**
 * @param {State} state
 * @param {Event[]} events those that are new
 */
export function followMoments(state, events) {
  const { match } = state;
  const same = match?.id === before?.match?.id;
  const stands = (/** @type {Moment} */ { event }) => same && !!match?.events.some(({ id }) => id === event?.id);
  for (const { id } of match?.replays ?? []) if (!came.has(id)) came.set(id, same ? Date.now() : 0);
  const fresh = match ? [...momentsOf(events, match.standing), ...tallestFire(state, events)] : [];
  before = state;
  waiting = waiting.filter(stands);
  win = fresh.find(({ scene }) => scene === "win") ?? (win && stands(win) ? win : null);
  if (showing && !stands(showing.moment)) showing.end();
  if (unfilmed && (Date.now() > unfilmed.until || !stands(unfilmed.moment))) unfilmed = null;
  add(...fresh.filter(({ scene }) => scene !== "win"));
  const late = unfilmed && replayFor(unfilmed.moment);
  if (late) playLate(late);
}

/**
 * Shows the win, if this page saw it happen, and then the records that it broke.
 * @param {string} verdict
 */
export async function celebrate(verdict) {
  const [moment, state] = [win, before];
  win = null;
  if (!moment?.event?.facts.winners.length || !state?.match) return;
  add({ ...moment, title: verdict });
  if (state.practice) return;
  /** @type {import("../game/types.js").History} */
  const { matches, records } = await ask(`/api/history?game=${state.match.game}`);
  const broken = records.filter(({ match }) => match === state.match?.id);
  // A first game sets every record, which is no feat.
  if (!broken.length || matches.filter(({ finished }) => finished).length < 2) return;
  const todo = broken.map(({ title, value }) => `${title}: ${value}`).join(" · ");
  if (before?.match?.revision === state.match.revision)
    add({ ...moment, scene: "record", title: "A new record!", todo });
}
