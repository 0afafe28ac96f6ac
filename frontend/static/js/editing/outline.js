// What a grid's shape says about where its header can end.

const MOST_SPANNED = 4;

export class Outline {
  constructor(grid) {
    this.grid = grid;
    const filled = grid.cells.filter((cell) => cell.text);
    this.rows = Map.groupBy(filled, (cell) => cell.row);
    const shared = [...this.rows.values()].filter((row) => row.length > 1).flat();
    /** The columns in which text begins. The others are spacers. */
    this.columns = new Set((shared.length ? shared : filled).map((cell) => cell.column));
    this.lastRow = filled.at(-1)?.row ?? -1;
    this.lastColumn = [...this.columns].reduce((a, b) => Math.max(a, b), -1);
    this.titles = shared.length ? this.#titles() : [];
    /** Titles above the table proper and notes below it, which are neither label nor value. */
    this.asides = shared.length ? [...this.titles, ...this.#notes()] : [];
  }

  #spansAll(cell) {
    const reached = [...this.columns].filter(
      (column) => column >= cell.column && column < cell.column + cell.columns,
    );
    return { all: reached.length === this.columns.size, one: reached.length <= 1 };
  }

  /** Lone cells above the table proper: across all of it, or in one column of several. */
  #titles() {
    const titles = [];
    for (const [cell, other] of this.rows.values()) {
      const { all, one } = this.#spansAll(cell);
      if (other || cell.rows > 1 || !(all || (one && this.columns.size > 2))) break;
      titles.push(cell);
    }
    // Where pairs come in sections, as in an infobox, the last of these heads the first section.
    const sections = [...this.rows.values()]
      .slice(titles.length, -1)
      .some((row) => this.#isBand(row));
    return sections && titles.length > 1 && this.columns.size === 2 ? titles.slice(0, -1) : titles;
  }

  #isBand([cell, other]) {
    return !other && cell.rows === 1 && this.#spansAll(cell).all;
  }

  /** Lone cells across all of the table, below its last row of several. */
  #notes() {
    const rows = [...this.rows.values()];
    return rows.slice(rows.findLastIndex((row) => !this.#isBand(row)) + 1).flat();
  }

  get firstRow() {
    return this.nextRow((this.titles.at(-1)?.row ?? -1) + 1);
  }

  nextRow(row) {
    while (row <= this.lastRow && !this.rows.has(row)) row++;
    return row;
  }

  /** One more header row, and the rows that its cells reach down into. */
  below(top) {
    const row = Math.max(this.nextRow(top), this.firstRow);
    if (row > this.lastRow) return top;
    const ends = this.grid.from({ top: row, bottom: row + 1 }).map((cell) => cell.row + cell.rows);
    return reach(row, ends, this.lastRow);
  }

  above(top) {
    let row = top - 1;
    while (row > 0 && !this.rows.has(row)) row--;
    return row <= this.firstRow ? 0 : row;
  }

  /** One more label column, and the columns that its cells below the header reach into. */
  after(left, top) {
    let column = left;
    while (column <= this.lastColumn && !this.columns.has(column)) column++;
    if (column > this.lastColumn) return left;
    const body = { top: Math.max(top, this.firstRow + 1), left: column, right: column + 1 };
    const ends = this.grid.from(body).map((cell) => cell.column + cell.columns);
    return reach(column, ends, this.lastColumn);
  }

  before(left) {
    const earlier = [...this.columns].filter((column) => column < left);
    return earlier.length > 1 ? Math.max(...earlier) : 0;
  }

  /** The boundaries that given roles show: the leading rows and columns that hold no value. */
  boundariesOf(isValue) {
    const values = this.grid.cells.filter((cell) => cell.text && isValue(cell));
    const top = values[0]?.row ?? 0;
    const left = values.reduce((least, cell) => Math.min(least, cell.column), this.lastColumn);
    return {
      top: top > this.firstRow ? top : 0,
      left: values.length && [...this.columns].some((column) => column < left) ? left : 0,
    };
  }

  /** A form's labels: every other cell of each row, counted back from its last, and the first. */
  alternateLabels() {
    const cells = this.grid.cells.filter((cell) => this.columns.has(cell.column));
    return [...Map.groupBy(cells, (cell) => cell.row).values()].flatMap((row) =>
      row.filter((_, place) => (row.length - place) % 2 === 0 || (!place && row.length > 1)),
    );
  }
}

/** The furthest of `ends` that is near and leaves a line for the values. */
function reach(line, ends, last) {
  const limit = Math.min(line + MOST_SPANNED, last);
  return ends.reduce((far, end) => (end > far && end <= limit ? end : far), line + 1);
}
