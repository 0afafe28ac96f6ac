// What a table is drawn on: a frame with its page's styles, or a plain grid.
// A surface has `element`, `table`, `cells` (elements by slot) and `measure(width)`.

import { element } from "../elements.js";

const LONGEST_TEXT = 600;
const SAMPLED_CELLS = 24;

// For tables that came without their styles. In a layer, so that any rule of the page outranks it.
const ROOMY = `@layer tablegold {
  html { font: 15px/1.35 system-ui, sans-serif }
  [data-target]:not([cellpadding]) [data-slot] { padding: 3px 9px }
}`;

/** A sandboxed frame. `loaded` gives the marked table inside it, or null. */
export function inertFrame(url, title) {
  const frame = element("iframe", { title, tabIndex: -1, referrerPolicy: "no-referrer" });
  // Never add allow-scripts: together with the origin, it would undo the sandbox.
  frame.sandbox = "allow-same-origin";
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
  if (sample.length && sample.every(isUnstyled)) {
    const inside = frame.contentDocument;
    const style = Document.prototype.createElement.call(inside, "style");
    style.textContent = ROOMY;
    Document.prototype.querySelector.call(inside, "head").prepend(style);
  }

  function measure(width) {
    Object.assign(frame.style, { width: `${width}px`, height: "800px" });
    let box = extent(table);
    if (box.right > width || box.left < 0) {
      frame.style.width = `${box.width + 32}px`;
      box = extent(table);
    }
    frame.style.height = `${box.bottom + 16}px`;
    return extent(table);
  }
  return { element: frame, table, cells, measure };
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

export function plainSurface(grid, rightToLeft) {
  const table = element("table", { className: "grid", dir: rightToLeft ? "rtl" : "ltr" });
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
