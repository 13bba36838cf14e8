// The map being edited: its undo history, and keeping the server's draft in step with it.

import { toast } from "../lib/dom.js";
import { draft, replace, waitFor } from "./draft.js";
import { copyOf } from "./mapedits.js";

/**
 * @typedef {import("./types.js").Board} Board
 * @typedef {import("./types.js").Point} Point
 */

export class Editor {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.board = copyOf(draft.board);
    /** @type {Board[]} */
    this.past = [];
    /** @type {Board[]} */
    this.future = [];
    /** @type {{ stroke: Point[], count: number } | null} the last change, while it is a stroke */
    this.drawn = null;
  }

  /**
   * @template Result
   * @param {(board: Board) => Result} change made on a copy
   */
  edit(change) {
    const board = copyOf(this.board);
    const result = change(board);
    this.past.push(this.board);
    this.future = [];
    this.store(board);
    return result;
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  /**
   * @param {Board[]} from
   * @param {Board[]} to
   */
  travel(from, to) {
    const board = from.pop();
    if (!board) return;
    to.push(this.board);
    this.store(board);
  }

  /** @param {Board} board */
  store(board) {
    [this.board, this.drawn] = [board, null];
    replace("map", { board: orNull(board) }).then(this.changed, (error) => {
      toast(error);
      // Without Wi-Fi the work stays here, and the next change that gets through carries all of it.
      if (error.kind !== "offline") this.board = copyOf(draft.board);
      this.changed();
    });
    this.changed();
  }

  /**
   * Has the server put spaces along a stroke. With a count, they take the place of the last stroke's.
   * @param {Point[]} stroke
   * @param {number} [count]
   */
  async drawTrail(stroke, count) {
    const before = count ? this.past[this.past.length - 1] : this.board;
    const answer = await waitFor("", replace("map/trail", { board: orNull(before), stroke, count }));
    if (answer) {
      if (!count) this.past.push(before);
      [this.board, this.future, this.drawn] = [copyOf(answer.board), [], { stroke, count: answer.count }];
    }
    this.changed();
  }
}

/** @param {Board} board */
function orNull(board) {
  return Object.keys(board.spaces).length ? board : null;
}
