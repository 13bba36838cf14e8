// The map editor: its picture, and the panel of tools beside it.

import { button, closeSheet, el, fill, sheet, svg } from "../lib/dom.js";
import { draft } from "./draft.js";
import { Editor } from "./editor.js";
import { openQuestion } from "./guide.js";
import { drawMap } from "./mapart.js";
import { fileChoices } from "./mapfiles.js";
import { dot, line, palette, pin } from "./marks.js";
import { saveAndGo } from "./saving.js";
import { Stage } from "./stage.js";
import { STAMPS } from "./stamps.js";
import { Tools } from "./tools.js";

/** @typedef {import("./types.js").Screen} Screen */

const MOST_ON_A_STROKE = 200;

/** @type {Record<string, { name: string, hint: string }>} */
const TOOLS = {
  draw: { name: "Draw", hint: "Draw along a trail, from one space to another. Two fingers zoom." },
  move: { name: "Move", hint: "Drag a space to where it belongs." },
  link: { name: "Link", hint: "Tap two spaces to join or part them." },
  erase: { name: "Erase", hint: "Tap a space, a link or a slab." },
};

/** @param {Screen} screen */
export function editStep(screen) {
  const stage = new Stage(screen.pictures).showPhoto(draft.photo, draft.outline);
  screen.panel.classList.add("tools");
  const editor = new Editor(show);
  const tools = new Tools(editor, stage);
  const parts = { options: el("div", { class: "options" }), history: el("div", { class: "row even" }) };
  const check = button("", listFaults);

  /** @type {Record<string, HTMLElement>} made once, so that an answer from the server never swallows a tap */
  const picks = {};
  const pickButton = (/** @type {string} */ name, /** @type {(Node | string)[]} */ ...label) => {
    picks[name] = button(label, () => pick(name));
    return picks[name];
  };
  const stampButton = (/** @type {string} */ name) => {
    const sign = el("i", { class: "dot", "aria-hidden": true, style: `background: ${STAMPS[name].paint}` });
    return pickButton(name, fill(sign, STAMPS[name].sign), STAMPS[name].name);
  };
  const undo = button("Undo", () => editor.undo());
  const redo = button("Redo", () => editor.redo());
  let optionsShown = "";
  /** @type {import("./types.js").Fault | undefined} the doubtful place that is being checked */
  let doubt;

  /** @param {string} name */
  function pick(name) {
    Object.assign(tools, { name, held: "" });
    if (name === "snapshot") pickColour();
    show();
  }

  function pickColour() {
    const take = (/** @type {string} */ colour) => {
      tools.colour = colour;
      closeSheet();
      show();
    };
    sheet("Which snapshot colour?", palette(draft.colours, take, tools.colour));
  }

  /** @param {import("./types.js").Fault} fault */
  function point(fault) {
    closeSheet();
    doubt = fault.doubtful.length ? fault : undefined;
    pick(fault.tool ?? tools.name);
    if (fault.at.length) stage.fit(fault.at, 0.3);
  }

  /** Clears the doubt, and goes on to the next. */
  function checked() {
    const spaces = doubt?.doubtful ?? [];
    const open = (/** @type {string} */ name) => editor.board.spaces[name]?.marks.includes("doubtful");
    editor.edit((board) => {
      for (const space of spaces.filter(open).map((name) => board.spaces[name])) {
        space.marks = space.marks.filter((mark) => mark !== "doubtful");
      }
    });
    doubt = draft.faults.find((fault) => fault.doubtful.some(open));
    if (doubt) return point(doubt);
    stage.fit(Object.values(editor.board.spaces).map((space) => space.at));
    show();
  }

  function listFaults() {
    const faults = draft.faults.map((fault) => button(fault.message, () => point(fault)));
    sheet(faults.length ? "Still to do" : "The map looks complete", faults);
  }

  /** The few buttons that belong to the tool in hand. They lie under the picture. */
  function options() {
    const { drawn } = editor;
    if (tools.name === "snapshot") return [button([dot(tools.colour), "Change colour"], pickColour)];
    if (tools.name === "cave") {
      const choose = (/** @type {number} */ cave) => Object.assign(tools, { cave }) && show();
      return [1, 2, 3, 4, 5, 6].map((n) => button(n, () => choose(n), { "aria-pressed": n === tools.cave }));
    }
    if (tools.name !== "draw" || !drawn) return doubt ? [button("It is right now", checked, { class: "primary" })] : [];
    const recount = (/** @type {number} */ by) => editor.drawTrail(drawn.stroke, drawn.count + by);
    return [
      button("Fewer", () => recount(-1), { disabled: drawn.count <= 2, "data-repeats": true }),
      el("b", {}, `${drawn.count} ${drawn.count === 1 ? "space" : "spaces"}`),
      button("More", () => recount(1), { disabled: drawn.count >= MOST_ON_A_STROKE, "data-repeats": true }),
    ];
  }

  function show() {
    const { name, hint } = TOOLS[tools.name] ?? STAMPS[tools.name];
    stage.say(`${doubt?.message ?? ""} ${hint ?? `Tap the ${name.toLowerCase()}'s space.`}`.trim());
    stage.draw();
    for (const [each, element] of Object.entries(picks)) element.setAttribute("aria-pressed", `${each === tools.name}`);
    [undo.disabled, redo.disabled] = [!editor.past.length, !editor.future.length];
    const faults = draft.faults.length;
    check.textContent = faults ? `${faults} to do` : "Check";
    Object.assign(check, { className: faults ? "warning" : "", disabled: !draft.board });
    const wanted = JSON.stringify([tools.name, tools.cave, tools.colour, editor.drawn, !!doubt]);
    if (wanted !== optionsShown) fill(parts.options, options());
    optionsShown = wanted;
  }

  stage.ontap = (at) => {
    tools.tap(at);
    show();
  };
  stage.ongrab = (at) => tools.grab(at);
  stage.marks = (pixel) => [
    drawMap(tools.preview ?? editor.board, pixel),
    draft.faults
      .flatMap((fault) => fault.at)
      .map((at) => pin(at, pixel, "fault", svg("circle", { r: Math.min(9 / pixel + 5, 20) }))),
    (doubt?.at ?? []).map((at) => pin(at, pixel, "handle", svg("circle", { r: 24 }))),
    tools.heldAt ? [pin(tools.heldAt, pixel, "handle", svg("circle", { r: 19 }))] : [],
    line(tools.stroke, "stroke"),
  ];
  stage.element.append(parts.options);
  const files = button("File", () =>
    sheet(
      "The map's file",
      fileChoices(screen),
      draft.photo && button("Let it draw the map", () => screen.go("propose")),
    ),
  );
  const mainTools = Object.keys(TOOLS).map((name) => pickButton(name, TOOLS[name].name));
  fill(
    screen.panel,
    el("div", { class: "row even" }, mainTools),
    el("div", { class: "tiles stamps" }, draft.stamps.map(stampButton)),
    fill(parts.history, undo, redo, check, files),
    button("Next", () => (openQuestion() && draft.board ? screen.go("map") : saveAndGo(screen)), {
      class: "primary next",
    }),
  );
  show();
}
