// What a tap or a drag on the map does, with each tool.

import { toast } from "../lib/dom.js";
import { distance, midway, nearest } from "./geometry.js";
import * as edits from "./mapedits.js";

/**
 * @typedef {import("./types.js").Board} Board
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./gestures.js").Drag} Drag
 * @typedef {{ at: Point, erase: (board: Board) => unknown, put?: (board: Board, to: Point) => unknown }} Thing
 */

export class Tools {
  /**
   * @param {import("./editor.js").Editor} editor
   * @param {import("./stage.js").Stage} stage
   */
  constructor(editor, stage) {
    this.editor = editor;
    this.stage = stage;
    this.name = "draw";
    this.cave = 1;
    this.colour = "";
    /** The space or slab that the next tap joins up with. */
    this.held = "";
    /** @type {Point[]} */
    this.stroke = [];
    /** @type {Board | null} the map as it would be if the finger let go now */
    this.preview = null;
  }

  /** @returns {Point | undefined} */
  get heldAt() {
    const { spaces, slabs } = this.editor.board;
    return this.name === "slab" ? slabs[this.held] : spaces[this.held]?.at;
  }

  /**
   * @param {Point} at
   * @param {number} reach
   */
  spaceAt(at, reach = this.stage.reach) {
    const { spaces } = this.editor.board;
    return nearest(Object.keys(spaces), (name) => spaces[name].at, at, reach);
  }

  /** How near a tap must be to mean a space, where it could also mean the ground beside it. */
  get closely() {
    return Math.min(this.stage.reach, 0.4 * edits.usualStep(this.editor.board) || this.stage.reach / 2);
  }

  /** @returns {Thing[]} */
  things() {
    const { spaces, slabs, links, copter } = this.editor.board;
    /** @type {(at: Point, erase: Thing["erase"], put?: Thing["put"]) => Thing} */
    const thing = (at, erase, put) => ({ at, erase, put });
    /** @type {(board: Board, to?: Point) => Board} */
    const land = (board, to) => Object.assign(board, { copter: to ?? null });
    return [
      ...links.map(([a, b]) => thing(midway(spaces[a].at, spaces[b].at), (board) => edits.toggleLink(board, a, b))),
      ...Object.keys(spaces).map((name) =>
        thing(
          spaces[name].at,
          (board) => edits.removeSpace(board, name),
          (board, at) => Object.assign(board.spaces[name], { at }),
        ),
      ),
      ...Object.keys(slabs).map((name) =>
        thing(
          slabs[name],
          (board) => edits.removeSlab(board, name),
          (board, at) => Object.assign(board.slabs, { [name]: at }),
        ),
      ),
      ...(copter ? [thing(copter, land, land)] : []),
    ];
  }

  /** @param {Point} at */
  tap(at) {
    const { editor, name: tool } = this;
    if (tool === "move") return;
    if (tool === "draw") return this.extend(at);
    if (!Object.keys(editor.board.spaces).length) return toast("Draw a trail first.");
    if (tool === "slab") return this.joinSlab(at);
    if (tool === "copter") return editor.edit((board) => Object.assign(board, { copter: at }));
    if (tool === "erase") {
      const thing = nearest(this.things(), (each) => each.at, at, this.stage.reach);
      return thing && editor.edit(thing.erase);
    }
    const name = this.spaceAt(at);
    if (!name) return toast("Tap a space.");
    if (tool === "link") return this.link(name);
    if (tool === "snapshot" && !this.colour) return toast("Pick a colour first.");
    return editor.edit((board) => {
      const space = board.spaces[name];
      if (tool === "cave") space.cave = space.cave === this.cave ? null : this.cave;
      else if (tool === "snapshot") space.snapshot = space.snapshot === this.colour ? null : this.colour;
      else edits.toggleMark(board, name, tool);
    });
  }

  /**
   * Tapping adds one space at a time, each linked to the one before unless that is far away.
   * @param {Point} at
   */
  extend(at) {
    const [from, fromAt, step] = [this.held, this.heldAt, edits.usualStep(this.editor.board)];
    const near = fromAt && (!step || distance(fromAt, at) < 2.5 * step);
    this.held =
      this.spaceAt(at, this.closely) ??
      this.editor.edit((board) => {
        const name = edits.addSpace(board, at);
        if (near) edits.toggleLink(board, from, name);
        return name;
      });
  }

  /** @param {string} name */
  link(name) {
    const from = this.heldAt ? this.held : "";
    this.held = from ? "" : name;
    if (from && from !== name) this.editor.edit((board) => edits.toggleLink(board, from, name));
  }

  /** @param {Point} at */
  joinSlab(at) {
    const { slabs } = this.editor.board;
    const slab = nearest(Object.keys(slabs), (name) => slabs[name], at, this.closely);
    const space = this.spaceAt(at, this.closely);
    if (slab) this.held = slab;
    else if (space && !this.heldAt) toast("Tap the slab itself first.");
    else {
      this.editor.edit((board) => {
        if (!space) this.held = edits.addSlab(board, at);
        const reached = board.spaces[space ?? this.spaceAt(at, Number.POSITIVE_INFINITY) ?? ""];
        if (space) reached.slab = reached.slab === this.held ? null : this.held;
        else reached.slab ??= this.held;
      });
    }
  }

  /**
   * @param {Point} at
   * @returns {Drag | undefined}
   */
  grab(at) {
    const { editor, stage } = this;
    const cancel = () => {
      [this.stroke, this.preview] = [[], null];
      stage.draw();
    };
    if (this.name === "draw") {
      [this.stroke, this.held] = [[at], ""];
      const move = (/** @type {Point} */ to) => {
        if (distance(to, this.stroke[this.stroke.length - 1]) > stage.reach / 8) this.stroke.push(to);
        stage.draw();
      };
      return { move, cancel, end: () => editor.drawTrail(this.stroke).then(cancel) };
    }
    const movable = this.name === "move" ? this.things().filter((thing) => thing.put) : [];
    const put = nearest(movable, (thing) => thing.at, at, stage.reach)?.put;
    if (!put) return undefined;
    const preview = edits.copyOf(editor.board);
    const move = (/** @type {Point} */ to) => {
      if (stage.holds(to)) put(preview, to);
      this.preview = preview;
      stage.draw();
    };
    const end = () => {
      cancel();
      editor.edit((board) => Object.assign(board, preview));
    };
    return { move, cancel, end };
  }
}
