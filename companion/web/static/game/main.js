// The game page: draws each part again when what it shows has changed.
import { byId, fill } from "../lib/dom.js";
import { notices, status, story, tools } from "./bar.js";
import { GAMES } from "./games.js";
import { follow } from "./live.js";
import { cardQuestion, question } from "./questions.js";
import { checklist, home } from "./screens.js";

/** @type {Map<string, string>} */
const drawn = new Map();

follow((state) => {
  const { match } = state;
  const phase = match?.view.phase;

  /**
   * A part that has not changed keeps its nodes, so that no button is replaced under a finger.
   * @type {import("./types.js").Part}
   */
  const part = (id, inputs, make) => {
    const key = JSON.stringify([match?.id, inputs]);
    if (drawn.get(id) === key) return;
    drawn.set(id, key);
    fill(byId(id), make());
  };

  part("status", [state.camera, state.practice?.autoplay, phase], () => status(state));
  part("tools", [match?.undo, match?.redo, phase], () => tools(match));
  const mapFits = match && "map_fits" in match && match.map_fits;
  part("notices", [state.camera, state.vulkar, state.notices, mapFits], () => notices(state));
  let atTheTable = false;
  if (!match) part("whole", [state.camera.activity === "off", state.table], () => home(state));
  else if (phase === "setup") part("whole", phase, () => checklist(state, match));
  else atTheTable = GAMES[match.game].draw(state, match, part);
  byId("table").hidden = !atTheTable;
  byId("table").dataset.game = match?.game;
  if (!match || !atTheTable) return;
  part("whole", null, () => null);
  const asked = [match.question, match.card_question, match.card_question && match.card_number];
  part("question", asked, () => [question(match), cardQuestion(match)]);
  part("story", [match.story, match.replays], () => story(match));
});
