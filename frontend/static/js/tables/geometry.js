// Where a surface's cells, rows and columns lie on the paper. Only what is asked for is measured.

const ROWS_TO_SEARCH = 200;

export class Geometry {
  /** `origin` is the table's top left corner on the paper. */
  constructor(grid, surface, scale, origin) {
    Object.assign(this, { grid, surface, origin });
    // A frame reports its own pixels; a plain grid reports those of the page, already scaled.
    this.scale = surface.table.ownerDocument === document ? 1 : scale;
    this.boxes = new Map();
    this.columns = Array.from({ length: grid.width }, (_, column) => this.#column(column));
    const drawn = grid.cells.filter((cell) => surface.cells.has(cell.slot));
    /** The rows and columns in which a cell begins. The others have no room of their own. */
    this.begun = {
      row: new Set(drawn.map((cell) => cell.row)),
      column: new Set(drawn.map((cell) => cell.column)),
    };
  }

  /** Null for a slot that no cell covers. */
  box(cell) {
    if (!this.boxes.has(cell)) this.boxes.set(cell, this.#measure(cell));
    return this.boxes.get(cell);
  }

  #measure(cell) {
    const box = this.surface.cells.get(cell.slot)?.getBoundingClientRect();
    if (!box) return null;
    const table = this.surface.table.getBoundingClientRect();
    return new DOMRect(
      this.origin + (box.x - table.x) * this.scale,
      this.origin + (box.y - table.y) * this.scale,
      box.width * this.scale,
      box.height * this.scale,
    );
  }

  /** The cell that spans least, since it shows best where a row or column lies. */
  #narrowest(area, span) {
    const drawn = this.grid.within(area).filter((cell) => this.surface.cells.has(cell.slot));
    return drawn.reduce((best, cell) => (cell[span] < best[span] ? cell : best), drawn[0]);
  }

  #column(column) {
    const area = { left: column, right: column + 1, bottom: ROWS_TO_SEARCH };
    const cell = this.#narrowest(area, "columns");
    if (!cell) return null;
    const { x, width } = this.box(cell);
    const size = width / cell.columns;
    return { start: x + (column - cell.column) * size, size };
  }

  row(row) {
    const cell = this.#narrowest({ top: row, bottom: row + 1 }, "rows");
    if (!cell) return null;
    const { y, height } = this.box(cell);
    const size = height / cell.rows;
    return { start: y + (row - cell.row) * size, size };
  }

  /** The first row that reaches below `y`. */
  rowAt(y) {
    let [low, high] = [0, this.grid.height];
    while (low < high) {
      const middle = (low + high) >> 1;
      let band = null;
      for (let row = middle; row >= low && !band; row--) band = this.row(row);
      if (!band || band.start + band.size < y) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The area of the grid that a part of the paper shows. */
  areaOf({ left, right, top, bottom }) {
    const seen = this.columns.flatMap((band, column) =>
      band && band.start < right && band.start + band.size > left ? [column] : [],
    );
    return {
      top: this.rowAt(top),
      bottom: Math.min(this.rowAt(bottom) + 1, this.grid.height),
      left: seen[0] ?? 0,
      right: (seen.at(-1) ?? this.grid.width) + 1,
    };
  }
}
