// The whole story, in which any earlier line can be struck or changed, and what could not be put right.
import { ask } from "../lib/api.js";
import { button, closeSheet, el, sheet, toast } from "../lib/dom.js";
import { pageOf } from "./games.js";
import { icon } from "./icons.js";
import { current, redraw, send } from "./live.js";

/** @import { Event } from "./types.js" */
/** @typedef {{label: string, icon: string | null, colour: string | null}} Instead */

/** @type {Event[]} what a correction could not put right, until someone has read it */
let unread = [];

/**
 * @param {import("./types.js").Match<any> | null} match
 * @param {Event[]} events those that are new
 */
export function followLeftOvers(match, events) {
  const standing = unread.filter((old) => match?.events.some(({ id, type }) => id === old.id && type === old.type));
  unread = [...standing, ...events.filter(({ type }) => type === "left_over")];
}

export function leftOvers() {
  return unread.map(({ text }) => text);
}

export function dismissLeftOvers() {
  unread = [];
  redraw();
}

/** @param {Record<"taken_back" | "added" | "left", string[]>} outcome */
function report({ taken_back, added, left }) {
  /** @type {(title: string, lines: string[], look?: string) => Node[]} */
  const list = (title, lines, look) =>
    lines.length
      ? [
          el("h3", { class: look }, title),
          el(
            "ul",
            { class: look },
            lines.map((line) => el("li", {}, line)),
          ),
        ]
      : [];
  dismissLeftOvers();
  sheet(
    left.length ? "Put right, but not all of it" : "Put right",
    list("Left for you", left, "warning"),
    list("Taken back", taken_back, "dim"),
    list("Instead", added),
    button("OK", closeSheet, { class: "primary" }),
  );
}

/** @param {Event} event */
async function change({ id, text, facts }) {
  const { match } = current();
  /** @type {{revision: number, options: Instead[], card: string | null, space: boolean}} */
  const { revision, options, card, space } = await ask(`/api/story/${id}`);
  if (!match) return;
  const amend = async (/** @type {object} */ how) => {
    closeSheet();
    // A line keeps its id while play goes on, so the latest revision serves.
    const now = Math.max(revision, current().match?.revision ?? 0);
    const answer = await send("/api/amend", { revision: now, match: match.id, event: id, ...how });
    if (answer) report(answer.amended);
  };
  const choices = options.map((each, option) =>
    button([each.icon && icon(each.icon, each.colour), each.label], () => amend({ option }), {
      class: !option && "primary",
    }),
  );
  const { face, edit, pickSpace } = pageOf(match.game);
  const elsewhere = () => pickSpace?.(facts.spaces ?? [], (picked) => amend({ space: picked }));
  const cards = match.deck
    .filter(({ kind }) => kind === card)
    .map((known) =>
      button(face(known.kind, known.card), () => amend({ card: known.card }), {
        class: "card",
        "aria-label": known.name,
      }),
    );
  const enter = button("Another card", () => edit(card, null, (_, face) => amend({ card: face })));
  sheet(
    "What really happened?",
    el("p", { class: "quote" }, text),
    el("div", { class: "choices" }, choices, space && button("It ended somewhere else", elsewhere)),
    card && [el("h3", {}, "Or it was this card"), el("div", { class: "row" }, cards, enter)],
    el("p", { class: "dim" }, "All that followed from it is taken back. Later play stands."),
  );
}

async function wholeStory() {
  /** @type {{events: Event[]}} */
  const { events } = await ask("/api/story");
  const rows = events
    .reverse()
    .flatMap((event, index) => [
      event.turn !== events[index - 1]?.turn && el("h3", { class: "dim" }, `Turn ${event.turn}`),
      event.amendable
        ? button([el("span", {}, event.text), icon("pencil")], () => change(event).catch(toast))
        : el("p", {}, event.text),
    ]);
  const lead = events.length ? "Tap a line that is wrong, however long ago it was." : "Nothing has happened yet.";
  sheet("The story", el("p", {}, lead), el("div", { class: "lines" }, rows));
}

export function showStory() {
  wholeStory().catch(toast);
}
