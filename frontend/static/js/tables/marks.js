// Roles, drawn over the table. They lie outside its frame, where no page's styles can hide or fake
// them, and exist only near the visible part, so the size of the table does not matter.

import { element } from "../elements.js";

const SMALLEST_NUMBERED = 11;

export class Marks {
  cells = element("div", { className: "marks" });
  rows = element("div", { className: "gutter rows", ariaHidden: "true" });
  columns = element("div", { className: "gutter columns-gutter", ariaHidden: "true" });
  #marks = new Map();
  #look = {};

  constructor(grid) {
    this.grid = grid;
  }

  reset(geometry) {
    this.geometry = geometry;
    this.#marks.clear();
    this.cells.replaceChildren();
  }

  /** Have marks for this area of the grid, and no others. */
  cover(area) {
    const wanted = new Set(this.grid.within(area));
    for (const [cell, mark] of this.#marks) {
      if (wanted.delete(cell)) continue;
      mark.remove();
      this.#marks.delete(cell);
    }
    // All measuring comes before any change, or each cell would cost a layout.
    const boxes = [...wanted].map((cell) => [cell, this.geometry.box(cell)]);
    const rows = this.#gutter("row", area.top, area.bottom, (row) => this.geometry.row(row));
    const columns = this.#gutter("column", area.left, area.right, (n) => this.geometry.columns[n]);
    for (const [cell, box] of boxes) if (box) this.#add(cell, box);
    this.rows.replaceChildren(...rows);
    this.columns.replaceChildren(...columns);
  }

  #gutter(axis, first, end, bandOf) {
    const [edge, extent] = axis === "row" ? ["top", "height"] : ["left", "width"];
    const handles = [];
    for (let line = first; line < end; line++) {
      const band = this.geometry.begun[axis].has(line) && bandOf(line);
      if (!band || band.size < 2) continue;
      const handle = element("div", {}, band.size < SMALLEST_NUMBERED ? "" : `${line + 1}`);
      handle.dataset[axis] = line;
      Object.assign(handle.style, { [edge]: `${band.start}px`, [extent]: `${band.size}px` });
      handles.push(handle);
    }
    return handles;
  }

  #add(cell, { x, y, width, height }) {
    const mark = element("div");
    mark.dataset.slot = cell.slot;
    mark.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
    this.#style(cell, mark);
    this.#marks.set(cell, mark);
    this.cells.append(mark);
  }

  paint(look) {
    Object.assign(this.#look, look);
    for (const [cell, mark] of this.#marks) this.#style(cell, mark);
  }

  #style(cell, mark) {
    const { roles, marked, selected, cursor, confidence } = this.#look;
    const role = roles?.[cell.slot] ?? "";
    const classes = [
      "mark",
      !cell.text && "blank",
      marked?.has(cell.slot) && "differs",
      selected?.has(cell) && "selected",
      cursor === cell && "cursor",
    ];
    const className = classes.filter(Boolean).join(" ");
    if (mark.className !== className) mark.className = className;
    if (mark.dataset.role !== role) mark.dataset.role = role;
    if (confidence) mark.style.setProperty("--confidence", confidence[cell.slot]);
  }
}
