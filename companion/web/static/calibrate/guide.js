// The questions that finish a proposed map, one at a time.

import { ask } from "../lib/api.js";
import { button, closeSheet, el, fill, sheet, svg, toast } from "../lib/dom.js";
import { insertSpace, isAnswered, mark, spaceUnder } from "./answers.js";
import { address, draft, send, waitFor } from "./draft.js";
import { Editor } from "./editor.js";
import { distance } from "./geometry.js";
import { drawMap } from "./mapart.js";
import * as edits from "./mapedits.js";
import { dot, palette, pin } from "./marks.js";
import { saveAndGo } from "./saving.js";
import { Stage } from "./stage.js";
import { Tools } from "./tools.js";

/**
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./types.js").Question} Question
 */

const DOUBLE_TAP = 450; // milliseconds

export function openQuestion() {
  const { answered, questions } = draft;
  return answered && questions.find(({ name }) => !answered.includes(name));
}

/** @param {import("./types.js").Screen} screen */
export function guideStep(screen) {
  const stage = new Stage(screen.pictures).showPhoto(draft.photo, draft.outline);
  const editor = new Editor(show);
  const tools = Object.assign(new Tools(editor, stage), { name: "slab" });
  const { questions } = draft;
  const answered = new Set(draft.answered);
  /** @type {{ triangles: string[], tints: Record<string, string> }} what the photo shows on the spaces */
  let looks = { triangles: [], tints: {} };
  /** @type {Map<Question, number>} how many edits had been made when each question was asked */
  const editsBefore = new Map();
  let [question, another, panelShown] = [questions[0], false, ""];
  let lastTap = { at: /** @type {Point} */ ([0, 0]), when: -DOUBLE_TAP };

  /**
   * @param {Question} next
   * @param {boolean} more it is asked again, for one more of the same
   */
  function put(next, more = false) {
    [question, another, tools.held] = [next, more, ""];
    editsBefore.set(question, editor.past.length);
    if (question.stamp === "slab" || question.stamp === "snapshot") {
      ask(address("map/looks")).then((seen) => {
        looks = seen;
        show();
      }, toast);
    }
    show();
  }

  async function next() {
    answered.add(question.name);
    const stored = send("map/answered", { answered: [...answered] });
    const following = questions.slice(questions.indexOf(question) + 1).find(({ name }) => !answered.has(name));
    if (following) {
      put(following);
      stored.catch(toast);
    } else if (await waitFor("", stored)) saveAndGo(screen);
  }

  /** Takes back the tap that answered the question before. */
  function back() {
    const before = questions[questions.indexOf(question) - 1];
    const kept = editsBefore.get(before) ?? editor.past.length;
    while (before.taps === "one" && editor.past.length > kept) editor.undo();
    answered.delete(question.name);
    put(before);
  }

  /** The spaces that the photo proposes for this question, and that lack its mark. */
  function proposed() {
    const { spaces } = editor.board;
    const all = Object.keys(spaces);
    if (question.stamp === "draw")
      return all.filter((name) => draft.guessed?.includes(name) || edits.isLooseEnd(editor.board, name));
    if (question.stamp === "slab") return all.filter((name) => looks.triangles.includes(name) && !spaces[name].slab);
    if (question.stamp !== "snapshot") return [];
    return all.filter((name) => looks.tints[name] && !spaces[name].snapshot && !spaces[name].cave);
  }

  /** @param {Point} at */
  function snapshot(at) {
    const name = spaceUnder(editor.board, at);
    if (!name) return toast("Tap a space.");
    const now = editor.board.spaces[name].snapshot;
    const set = (/** @type {string | null} */ colour) => {
      closeSheet();
      editor.edit((board) => Object.assign(board.spaces[name], { snapshot: colour }));
    };
    if (!now && looks.tints[name]) return set(looks.tints[name]);
    const none = button("It is no snapshot space", () => set(null));
    return sheet("Which colour are its cards?", palette(draft.colours, set, now ?? ""), none);
  }

  stage.ontap = (at) => {
    const twice = performance.now() - lastTap.when < DOUBLE_TAP && distance(at, lastTap.at) < stage.reach / 2;
    lastTap = { at, when: performance.now() };
    if (twice || !stage.holds(at)) return;
    if (question.stamp === "slab") tools.tap(at);
    else if (question.stamp === "snapshot") snapshot(at);
    else if (question.stamp === "draw") {
      const name = tools.spaceAt(at, tools.closely);
      editor.edit((board) => (name ? edits.removeSpace(board, name) : insertSpace(board, at)));
    } else editor.edit((board) => mark(board, question, at, another));
    if (question.taps === "one") next();
    else show();
  };

  /** @returns {[string, (() => unknown)][]} the buttons that this question has besides Next */
  function choices() {
    const [ringed, before] = [proposed(), questions[questions.indexOf(question) - 1]];
    const markRinged = () =>
      editor.edit((board) => ringed.map((name) => Object.assign(board.spaces[name], { snapshot: looks.tints[name] })));
    /** @type {[unknown, string, () => unknown][]} */
    const all = [
      [question.stamp === "snapshot" && ringed.length, `Mark the ${ringed.length} ringed`, markRinged],
      [
        question.stamp === "slab" && tools.heldAt,
        "It is no slab",
        () => editor.edit((board) => edits.removeSlab(board, tools.held)),
      ],
      [question.stamp === "slab" && draft.figures.length, "Show the treasures", () => screen.go("treasures")],
      [before?.cave && isAnswered(editor.board, before), `Another cave ${before?.cave}`, () => put(before, true)],
      [editor.past.length > (editsBefore.get(question) ?? 0), "Undo", () => editor.undo()],
      [before, "Back", back],
      [!before, "Draw it again", () => screen.go("propose")],
      [true, "Editor", () => screen.go("edit")],
    ];
    return all.filter(([shown]) => shown).map(([, label, deed]) => [label, deed]);
  }

  /** What was found, in a line. */
  function found() {
    const { spaces, slabs } = editor.board;
    if (question.stamp === "draw")
      return [`${Object.keys(spaces).length} spaces. Yellow rings mark guesses and dead ends.`];
    if (question.stamp !== "slab") return [];
    const kinds = Object.entries(draft.tokens ?? {}).flatMap(([kind, tokens]) =>
      draft.treasures.length > 1 ? [dot(kind), `${tokens.length} ${kind}`] : [`${tokens.length} treasures`],
    );
    const taught = !draft.from_camera || draft.shots.some(({ shows, taps }) => shows === "treasures" && taps.length);
    return [
      `${Object.keys(slabs).length} slabs.`,
      ...(taught ? kinds : [" Show the treasures too, so that it sees what is taken."]),
    ];
  }

  function show() {
    const ringed =
      question.stamp === "slab" && proposed().length ? " A ringed space has triangles, and no slab yet." : "";
    stage.say(question.taps === "one" ? `${question.ask}.` : question.hint);
    stage.draw();
    const [buttons, line] = [choices(), found()];
    // Made again only when it changes, so that an answer from the server never swallows a tap.
    const wanted = JSON.stringify([question.name, buttons, line, ringed]);
    if (wanted === panelShown) return;
    panelShown = wanted;
    const skip = question.taps === "one" ? `${question.hint} If there is none, tap Next.` : `Then tap Next.${ringed}`;
    fill(
      screen.panel,
      el("progress", { max: questions.length, value: questions.indexOf(question), "aria-label": "Questions" }),
      el("h2", {}, question.ask),
      line.length > 0 && el("p", { class: "row found" }, line),
      el("p", { class: "dim" }, skip),
      el(
        "div",
        { class: "choices few" },
        buttons.map(([label, deed]) => button(label, deed)),
      ),
      button("Next", next, { class: "primary next" }),
    );
  }

  stage.marks = (pixel) => {
    const { board } = editor;
    const ring = (/** @type {Point} */ at, /** @type {string} */ kind) =>
      pin(at, pixel, kind, svg("circle", { r: Math.max((0.5 * edits.usualStep(board)) / pixel, 9) }));
    return [
      drawMap(board, pixel, question.stamp === "slab" ? draft.tokens : {}),
      proposed().map((name) => ring(board.spaces[name].at, "proposed")),
      tools.heldAt ? [ring(tools.heldAt, "wanted handle")] : [],
    ];
  };
  put(openQuestion() || questions[0]);
}
