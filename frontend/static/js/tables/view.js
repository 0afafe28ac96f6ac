// A table as it looked on its page, fitted to the room that it has, with roles drawn over it.

import { element } from "../elements.js";
import { Geometry } from "./geometry.js";
import { Grid } from "./grid.js";
import { Marks } from "./marks.js";
import { framedSurface, inertFrame, plainSurface } from "./surfaces.js";

const MARGIN = 6;
const GUTTERS = { width: 76, height: 60 };
const LAYOUT_WIDTH = { least: 600, narrow: 720, most: 980 };
const FEW = { columns: 4, rows: 15 };
/** A table shrinks to `whole` if all its columns then show, and otherwise to `scrolled`. */
const SCALE = { whole: 0.68, scrolled: 0.85, most: 1.5 };
const READABLE_TEXT = { size: 13, mostScale: 2 };
const ALWAYS_MARKED = 600;

export class TableView {
  #surfaces = {};
  #plain = false;
  #zoom = 1;
  #fitted = "";
  #covered = null;

  /**
   * `table` has `rows`, `spans` and the URL of its `frame`. `container` needs a height, unless
   * the view `grows` with its table. `ready` resolves once something is drawn.
   */
  constructor(container, table, { gutters = false, grows = false, largest = SCALE.most } = {}) {
    this.grid = new Grid(table);
    this.marks = new Marks(this.grid);
    this.options = { gutters, grows, largest };
    this.paper = element("div", { className: "paper" }, this.marks.cells);
    const parts = gutters ? [this.marks.columns, this.marks.rows, this.paper] : [this.paper];
    const sheet = element("div", { className: gutters ? "sheet with-gutters" : "sheet" }, ...parts);
    const className = grows ? "table-view grows" : "table-view";
    this.element = element("div", { className, tabIndex: 0, role: "group" }, sheet);
    this.element.ariaLabel = `Table of ${this.grid.height} by ${this.grid.width}`;
    this.element.addEventListener("scroll", () => this.#cover(), { passive: true });
    container.append(this.element);

    const { frame, loaded } = inertFrame(table.frame, "The table as it looked on its page");
    this.paper.prepend(frame);
    this.ready = new Promise((resolve) => {
      this.drawn = resolve;
    });
    loaded.then((found) => {
      if (found) this.#surfaces.framed = framedSurface(frame, found);
      else frame.remove();
      this.#draw();
    });
    this.observer = new ResizeObserver(() => this.surface && this.#draw());
    this.observer.observe(this.element, { box: "border-box" });
  }

  get rightToLeft() {
    const table = this.#surfaces.framed?.table;
    return Boolean(table) && getComputedStyle(table).direction === "rtl";
  }

  /**
   * Change what is drawn: `roles`; `marked`, a set of slots to call out; `confidence`, from 0 to 1
   * for each slot; the `cursor` cell; and the set of `selected` cells.
   */
  paint(look) {
    this.marks.paint(look);
  }

  showPlain(plain) {
    this.#plain = plain;
    if (plain || this.surface) this.#draw();
  }

  /** Draw now: as a plain grid, if the frame has yet to arrive. */
  hurry() {
    this.#draw();
  }

  zoomBy(factor) {
    this.#zoom = Math.min(Math.max(this.#zoom * factor, 0.25), 4);
    this.#draw();
  }

  /** Scroll just enough to show a cell. */
  reveal(cell) {
    const box = this.marks.geometry?.box(cell);
    if (!box) return;
    const seen = this.#seen();
    const shortfall = (start, end, least, most) =>
      Math.min(start - least - 48, Math.max(end - most + 24, 0));
    this.element.scrollBy(
      shortfall(box.left, box.right, seen.left, seen.right),
      shortfall(box.top, box.bottom, seen.top, seen.bottom),
    );
  }

  remove() {
    this.observer.disconnect();
    this.element.remove();
  }

  #chooseSurface() {
    const surfaces = this.#surfaces;
    if (surfaces.framed && !this.#plain) return surfaces.framed;
    if (!surfaces.plain) {
      surfaces.plain = plainSurface(this.grid);
      this.paper.prepend(surfaces.plain.element);
    }
    surfaces.plain.table.dir = this.rightToLeft ? "rtl" : "ltr";
    return surfaces.plain;
  }

  #draw() {
    const { gutters, grows } = this.options;
    const width = this.element.offsetWidth - (gutters ? GUTTERS.width : 2 * MARGIN + 18);
    const height = grows ? Infinity : this.element.offsetHeight - GUTTERS.height;
    const surface = this.#chooseSurface();
    const fitted = `${width} ${height} ${this.#zoom} ${this.rightToLeft}`;
    if (surface === this.surface && fitted === this.#fitted) return;
    this.#fitted = fitted;
    this.surface?.element.classList.remove("shown");
    this.surface = surface;
    surface.element.classList.add("shown");

    // A small table that fills any width is easier to read narrow, and then enlarged.
    const small = this.grid.width <= FEW.columns && this.grid.height <= FEW.rows;
    const widest = small ? LAYOUT_WIDTH.narrow : LAYOUT_WIDTH.most;
    const box = surface.measure(Math.min(Math.max(width, LAYOUT_WIDTH.least), widest));
    const scale = this.#scaleFor(box, width, height) * this.#zoom;
    const [x, y] = [MARGIN - box.x * scale, MARGIN - box.y * scale];
    surface.element.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.paper.style.width = `${box.width * scale + 2 * MARGIN}px`;
    this.paper.style.height = `${box.height * scale + 2 * MARGIN}px`;
    this.element.classList.toggle("right-to-left", this.rightToLeft);
    this.element.dataset.surface = surface === this.#surfaces.plain ? "plain" : "framed";

    this.marks.reset(new Geometry(this.grid, surface, scale, MARGIN));
    this.#covered = null;
    this.#cover();
    this.drawn();
  }

  /** A tall table is enlarged only if its text is tiny, and only a wide one is made smaller. */
  #scaleFor(box, width, height) {
    const { size, mostScale } = READABLE_TEXT;
    const readable = Math.min(Math.max(size / (this.surface.textSize || size), 1), mostScale);
    const largest = this.options.largest * readable;
    const fit = Math.min(width / box.width, Math.max(height / box.height, readable), largest);
    return fit >= SCALE.whole ? fit : SCALE.scrolled;
  }

  /** The part of the paper that is in view. */
  #seen() {
    const [view, paper] = [this.element, this.paper].map((each) => each.getBoundingClientRect());
    return new DOMRect(view.x - paper.x, view.y - paper.y, view.width, view.height);
  }

  #cover() {
    if (!this.surface) return;
    const small = this.grid.cells.length <= ALWAYS_MARKED;
    const seen = this.#seen();
    const last = this.#covered;
    const near = last && Math.abs(seen.x - last.x) < 150 && Math.abs(seen.y - last.y) < 150;
    if (last && (small || near)) return;
    this.#covered = seen;

    const around = new DOMRect(seen.x - 400, seen.y - 400, seen.width + 800, seen.height + 800);
    const whole = { top: 0, bottom: this.grid.height, left: 0, right: this.grid.width };
    this.marks.cover(small ? whole : this.marks.geometry.areaOf(around));
  }
}
