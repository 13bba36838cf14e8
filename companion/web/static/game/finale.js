// The end of any game: the scores part by part, then the winner, the lead turn by turn, and the highlights.
import { ask } from "../lib/api.js";
import { button, el, fill } from "../lib/dom.js";
import { celebrate } from "../moments/moments.js";
import { sayOnce } from "./announcer.js";
import { chart } from "./chart.js";
import { pageOf } from "./games.js";
import { icon, iconNamedIn } from "./icons.js";
import { redraw, send } from "./live.js";
import { link } from "./menu.js";
import { bgStatsLink, partTitles, podium, verdict } from "./podium.js";
import { highlights } from "./replay.js";
import { onTv } from "./tv.js";

/** @import { Part, State } from "./types.js" */
/** @typedef {import("./types.js").Match<any>} Match */

const BEAT = 2000; // milliseconds for each part

let revealed = false;

/** @param {import("./types.js").Standing} standing */
function tieBroken({ players, winners }) {
  const best = players.find(({ name }) => winners.includes(name))?.score ?? null;
  return best !== null && players.some(({ name, score }) => score === best && !winners.includes(name));
}

/**
 * @param {Match} match
 * @param {boolean} live this page saw the game end; one that opens later has missed the suspense
 */
function stage({ id, game, standing }, live) {
  const titles = partTitles(standing);
  const { list, show } = podium(standing);
  const heading = el("div", { class: "proclaim", "aria-live": "polite" });
  const buttons = el("div", { class: "choices" });
  const slot = (/** @type {string} */ name) => el("div", { id: name, class: "stack" });
  const aside = el("div", { class: "afterwards" }, slot("lead"), slot("best"));
  const scene = el("section", { class: "panel finale" }, heading, list, slot("epilogue"), aside, buttons);
  let timer = 0;

  const proclaim = () => {
    const won = standing.winners.length > 0;
    const words = verdict(standing.winners, pageOf(game).victory);
    fill(
      heading,
      el("h1", { class: words.length > 28 ? "verdict long" : "verdict" }, won && icon("cup"), words),
      tieBroken(standing) && el("p", { class: "dim" }, "Level on points, so the tie-break decides."),
    );
    if (live && standing.players.some(({ parts }) => Object.keys(parts).length)) sayOnce("end", words);
    celebrate(words).catch(() => {}); // the records are not worth a complaint
    const again = () => send(`/api/history/${id}/rematch`, { match: id });
    const rematch = button("Rematch", again, { class: "primary" });
    offer(rematch, link("New game", "/new"), link("History", "/history"));
  };
  const offer = (/** @type {Node[]} */ ...choices) => onTv || fill(buttons, choices);

  /** @param {number} count */
  const reveal = (count) => {
    clearTimeout(timer);
    show(count);
    revealed = count > titles.length;
    scene.classList.toggle("revealed", revealed);
    if (revealed) return proclaim();
    const title = titles[count - 1] ?? "The scores…";
    const picture = iconNamedIn(title);
    fill(heading, el("h1", { class: "drumroll" }, icon(picture ?? "idol"), title));
    sayOnce("end", title);
    timer = setTimeout(() => advance(count + 1), count ? BEAT : BEAT / 2);
  };
  const advance = (/** @type {number} */ count) => {
    if (!scene.isConnected) return;
    reveal(count);
    if (revealed) redraw();
  };
  offer(button("Skip to the winner", () => advance(Number.POSITIVE_INFINITY)));
  reveal(live && titles.length ? 0 : Number.POSITIVE_INFINITY);
  return scene;
}

/** @param {number} id */
function lead(id) {
  const holder = el("div");
  ask(`/api/history/${id}`).then(
    (past) => {
      fill(holder, chart(past));
      if (past.bgstats && !onTv)
        holder.closest(".finale")?.querySelector(":scope > .choices")?.append(bgStatsLink(past.bgstats));
    },
    (/** @type {Error} */ error) => fill(holder, el("p", { class: "dim" }, `No chart: ${error.message}`)),
  );
  return holder;
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Part} part
 * @param {boolean} live
 */
export function finale(state, match, part, live) {
  part("whole", ["finale", match.standing], () => stage(match, live));
  if (!revealed) return;
  part("epilogue", [match.view, match.replays], () => pageOf(match.game).epilogue?.(state, match));
  part("lead", null, () => lead(match.id));
  part("best", match.highlights, () => match.highlights.length > 0 && highlights(match.id, match.highlights));
}
