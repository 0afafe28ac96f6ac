// One person's labels for one table, with undo. It knows nothing of the page.

import { LABEL, NEITHER, VALUE } from "../tables/grid.js";
import { Outline } from "./outline.js";

export const TYPES = ["horizontal", "vertical", "matrix", "other"];

export class Editor {
  #undo = [];
  #redo = [];
  /** The keyboard cursor's slot, once it has been used. */
  place = null;
  onChange = () => {};

  /** `labels` has `genuine`, `type` and `roles`. Each may be missing. */
  constructor(grid, { genuine = null, type = null, roles = "" } = {}) {
    this.grid = grid;
    this.outline = new Outline(grid);
    const all = roles ? roles.replaceAll(".", VALUE) : VALUE.repeat(grid.slots.length);
    const boundaries = this.outline.boundariesOf((cell) => all[cell.slot] === VALUE);
    /** `top` and `left` count the header's rows and columns. A null `type` follows the roles. */
    this.state = { genuine, type: type || null, roles: all, ...boundaries };
  }

  get labels() {
    const { genuine, type, roles } = this.state;
    return genuine === false
      ? { genuine, type: null, roles: null }
      : { genuine: true, type, roles };
  }

  get edited() {
    return this.#undo.length > 0;
  }

  get cursor() {
    return this.place && this.grid.at(this.place.row, this.place.column);
  }

  #change(changes) {
    const state = { ...this.state, genuine: true, ...changes };
    if (Object.keys(state).every((name) => state[name] === this.state[name])) return;
    this.#undo.push(this.state);
    this.#redo = [];
    this.state = state;
    this.onChange();
  }

  /** Each stroke is a list of cells and their new role. Later strokes win. */
  #paint(strokes, changes = {}) {
    const roles = [...this.state.roles];
    for (const [cells, role] of strokes) for (const cell of cells) roles[cell.slot] = role;
    this.#change({ roles: this.grid.slots.map((cell) => roles[cell.slot]).join(""), ...changes });
  }

  #role(cell) {
    return this.state.roles[cell.slot];
  }

  /** Whole rows and columns leave titles and notes as they are. */
  #judged(area) {
    return this.grid.from(area).filter((cell) => this.#role(cell) !== NEITHER);
  }

  #grow(area, changes) {
    const { asides } = this.outline;
    const cells = this.#judged(area).filter((cell) => !asides.includes(cell));
    // Only the first boundary marks them, so that the judge can overrule it for good.
    const first = !this.state.top && !this.state.left;
    const untouched = first ? asides.filter((cell) => this.#role(cell) === VALUE) : [];
    const strokes = [
      [cells, LABEL],
      [untouched, NEITHER],
    ];
    this.#paint(strokes, changes);
  }

  moreRows() {
    const top = this.outline.below(this.state.top);
    this.#grow({ top: Math.max(this.state.top, this.outline.firstRow), bottom: top }, { top });
  }

  fewerRows() {
    const { top: bottom, left } = this.state;
    const top = this.outline.above(bottom);
    this.#paint([[this.#judged({ top, bottom, left }), VALUE]], { top });
  }

  moreColumns() {
    const left = this.outline.after(this.state.left, this.state.top);
    this.#grow({ top: this.outline.firstRow, left: this.state.left, right: left }, { left });
  }

  fewerColumns() {
    const { top, left: right } = this.state;
    const left = this.outline.before(right);
    this.#paint([[this.#judged({ top, left, right }), VALUE]], { left });
  }

  /** Labels become values if all that hold text are labels. Otherwise all become labels. */
  flip(cells) {
    const filled = cells.filter((cell) => cell.text);
    const labelled = (filled.length ? filled : cells).every((cell) => this.#role(cell) === LABEL);
    if (cells.length) this.#paint([[cells, labelled ? VALUE : LABEL]]);
  }

  /** Below the header rows. */
  flipColumns(left, right = left + 1) {
    this.flip(this.#judged({ top: this.state.top, left, right }));
  }

  /** Beside the label columns. */
  flipRows(top, bottom = top + 1) {
    const cells = this.#judged({ top, bottom, left: this.state.left });
    this.flip(cells.some((cell) => cell.text) ? cells : this.grid.from({ top, bottom }));
  }

  toggleNeither(cells) {
    const neither = cells.every((cell) => this.#role(cell) === NEITHER);
    this.#paint([[cells, neither ? VALUE : NEITHER]]);
  }

  alternate() {
    const strokes = [
      [this.grid.cells, VALUE],
      [this.outline.alternateLabels(), LABEL],
      [this.outline.asides, NEITHER],
    ];
    this.#paint(strokes, { top: 0, left: 0 });
  }

  clear() {
    this.#paint([[this.grid.cells, VALUE]], { top: 0, left: 0, type: null });
  }

  setGenuine(genuine) {
    this.#change({ genuine });
  }

  setType(type) {
    this.#change({ type: type || null });
  }

  nextType() {
    this.setType(TYPES[TYPES.indexOf(this.state.type) + 1]);
  }

  undo() {
    this.#travel(this.#undo, this.#redo);
  }

  redo() {
    this.#travel(this.#redo, this.#undo);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.state);
    this.state = from.pop();
    this.onChange();
  }

  /** The first move only shows the cursor. A spanning cell is crossed in one step. */
  moveCursor(down, across) {
    const { cursor: cell, place, grid } = this;
    if (!grid.slots.length) return;
    const step = (by, now, start, span, size) =>
      by ? Math.min(Math.max(by > 0 ? start + span - 1 + by : start + by, 0), size - 1) : now;
    this.place = cell
      ? {
          row: step(down, place.row, cell.row, cell.rows, grid.height),
          column: step(across, place.column, cell.column, cell.columns, grid.width),
        }
      : { row: 0, column: 0 };
    this.onChange();
  }
}
