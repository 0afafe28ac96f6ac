// What a table is drawn on: a frame with its page's styles, or a plain grid.
// A surface has `element`, `table`, `cells` (elements by slot), `measure(width)`
// and, if it is a frame, the `textSize` of its cells.

import { element } from "../elements.js";

/** The window that grids are read for. In a narrower one, a page may stack or hide cells. */
export const PAGE_WIDTH = 1280;
const LONGEST_TEXT = 600;
const SAMPLED_CELLS = 24;

// For tables that came without their styles. In a layer, so that any rule of the page outranks it.
const ROOMY = `@layer tablegold {
  html { font: 15px/1.35 system-ui, sans-serif }
  [data-target]:not([cellpadding]) [data-slot] { padding: 3px 9px }
}`;

// The description of a picture that was not saved is not part of its cell's text.
const MISSING_PICTURES = `img[src="data:,"] {
  font: italic 10px/1.3 system-ui, sans-serif !important;
  color: #888 !important;
  background: #8882;
  filter: grayscale(1);
}`;

/** A sandboxed frame. `loaded` gives the marked table inside it, or null. */
export function inertFrame(url, title) {
  const frame = element("iframe", { title, tabIndex: -1, referrerPolicy: "no-referrer" });
  // Never add allow-scripts: together with the origin, it would undo the sandbox.
  frame.sandbox = "allow-same-origin";
  frame.style.width = `${PAGE_WIDTH}px`;
  frame.src = url;
  const loaded = new Promise((resolve) => {
    frame.addEventListener("load", () => {
      // An element's name can shadow a method of its own document.
      const inside = frame.contentDocument;
      resolve(inside && Document.prototype.querySelector.call(inside, "[data-target]"));
    });
  });
  return { frame, loaded };
}

export function framedSurface(frame, table) {
  const cells = new Map();
  for (const cell of table.querySelectorAll("[data-slot]")) cells.set(+cell.dataset.slot, cell);
  const force = (target, name, value) => target.style.setProperty(name, value, "important");
  // The view does the scrolling.
  for (const part of [table, ...table.tBodies]) {
    force(part, "overflow", "visible");
    force(part, "max-height", "none");
  }
  frame.scrolling = "no";
  const sample = [...cells.values()].slice(0, SAMPLED_CELLS);
  frame.classList.toggle("dark", sample.filter(isLostOnWhite).length > sample.length / 2);
  const inside = frame.contentDocument;
  const root = Document.prototype.querySelector.call(inside, "html");
  const style = Document.prototype.createElement.call(inside, "style");
  style.textContent = MISSING_PICTURES + (sample.length && sample.every(isUnstyled) ? ROOMY : "");
  root.querySelector("head").prepend(style);
  const sizes = sample.map((cell) => Number.parseFloat(getComputedStyle(cell).fontSize));

  function measure(width) {
    Object.assign(frame.style, { width: `${PAGE_WIDTH}px`, height: "800px" });
    force(root, "width", `${width}px`);
    let box = extent(table);
    if (box.right > PAGE_WIDTH || box.left < 0) {
      frame.style.width = `${box.width + 32}px`;
      box = extent(table);
    }
    frame.style.height = `${box.bottom + 16}px`;
    return extent(table);
  }
  return { element: frame, table, cells, textSize: Math.max(...sizes, 0), measure };
}

function extent(table) {
  const { x, y, width, height } = table.getBoundingClientRect();
  return new DOMRect(
    x,
    y,
    Math.max(width, table.scrollWidth),
    Math.max(height, table.scrollHeight),
  );
}

/** Light text without a colour behind it stood on a picture that was not saved with its page. */
function isLostOnWhite(cell) {
  const channels = getComputedStyle(cell).color.match(/[\d.]+/g) ?? [];
  if (!channels.slice(0, 3).every((channel) => channel > 200)) return false;
  for (let around = cell; around; around = parentOf.call(around)) {
    if (getComputedStyle(around).backgroundColor !== "rgba(0, 0, 0, 0)") return false;
  }
  return true;
}

// A form's fields can shadow its properties.
const parentOf = Object.getOwnPropertyDescriptor(Node.prototype, "parentElement").get;

/** Old pages, in quirks mode, were made for the browser's own look and keep it. */
function isUnstyled(cell) {
  const { padding, fontFamily } = getComputedStyle(cell);
  const defaultFont = /^"?(Times( New Roman)?|serif|-webkit-standard)"?$/.test(fontFamily);
  return padding === "1px" && defaultFont && cell.ownerDocument.compatMode === "CSS1Compat";
}

export function plainSurface(grid) {
  const table = element("table", { className: "grid" });
  const rows = Array.from({ length: grid.height }, () => element("tr"));
  const cells = new Map();
  for (const { slot, row, rows: rowSpan, columns: colSpan, text } of grid.cells) {
    const textContent = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
    cells.set(slot, element("td", { rowSpan, colSpan, textContent, dir: "auto" }));
    rows[row].append(cells.get(slot));
  }
  for (const row of rows) table.append(row);
  const sheet = element("div", { className: "plain" }, table);

  function measure(width) {
    sheet.style.width = `${width}px`;
    sheet.style.width = `${table.offsetWidth}px`;
    return new DOMRect(0, 0, table.offsetWidth, table.offsetHeight);
  }
  return { element: sheet, table, cells, measure };
}
