// A table's frozen grid, as cells. Roles are a string with a letter for each slot, row by row.

export const LABEL = "L";
export const VALUE = "V";
export const NEITHER = "N";
export const ROLE_NAMES = { L: "label", V: "value", N: "neither" };

export class Grid {
  /** `spans` are [row, column, rows, columns]. */
  constructor({ rows, spans }) {
    this.height = rows.length;
    this.width = rows[0]?.length ?? 0;
    /** The cell that covers each slot. A cell's `slot` is that of its top left corner. */
    this.slots = new Array(this.height * this.width);
    for (const [row, column, down, across] of spans) this.#add(rows, row, column, down, across);
    for (let slot = 0; slot < this.slots.length; slot++) {
      if (!this.slots[slot])
        this.#add(rows, Math.floor(slot / this.width), slot % this.width, 1, 1);
    }
    this.cells = this.slots.filter((cell, slot) => cell.slot === slot);
  }

  #add(texts, row, column, rows, columns) {
    const slot = row * this.width + column;
    const cell = { slot, row, column, rows, columns, text: texts[row][column] };
    for (let start = slot; start < slot + rows * this.width; start += this.width) {
      for (let covered = start; covered < start + columns; covered++) this.slots[covered] ??= cell;
    }
  }

  at(row, column) {
    return this.slots[row * this.width + column];
  }

  /** The cells that reach into an area. `bottom` and `right` lie just outside it. */
  within({ top = 0, bottom = this.height, left = 0, right = this.width }) {
    const found = new Set();
    for (let row = top; row < Math.min(bottom, this.height); row++) {
      for (let column = left; column < Math.min(right, this.width); column++) {
        found.add(this.at(row, column));
      }
    }
    return [...found];
  }

  /** The cells that begin in an area. */
  from(area) {
    const { top = 0, left = 0 } = area;
    return this.within(area).filter((cell) => cell.row >= top && cell.column >= left);
  }
}

/** The smallest area that holds the top left slots of both cells. */
export function between(first, second) {
  return {
    top: Math.min(first.row, second.row),
    bottom: Math.max(first.row, second.row) + 1,
    left: Math.min(first.column, second.column),
    right: Math.max(first.column, second.column) + 1,
  };
}
