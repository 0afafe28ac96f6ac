// Lays out each page in a frame, and reads the grid of its first table from the boxes alone.
const [pages, columnWidth] = arguments;

function gridOf(table) {
  const shown = (element) => element.getClientRects().length > 0;
  const box = (element) => element.getBoundingClientRect();
  const rows = [...table.rows].filter(shown).sort((a, b) => box(a).top - box(b).top);
  const grid = rows.map(() => []);
  const left = box(table).left;

  for (const cell of rows.flatMap((row) => [...row.cells]).filter(shown)) {
    const { top, bottom, left: start, right: end } = box(cell);
    const [first, last] = [start, end].map((x) => Math.round((x - left) / columnWidth));
    rows.forEach((row, number) => {
      const middle = (box(row).top + box(row).bottom) / 2;
      for (let column = first; top < middle && middle < bottom && column < last; column++) {
        grid[number][column] ??= cell.innerText.replace(/\s+/g, " ").trim();
      }
    });
  }
  const width = Math.max(0, ...grid.map((row) => row.length));
  return width ? grid.map((row) => Array.from({ length: width }, (_, n) => row[n] ?? "")) : [];
}

const frame = document.body.appendChild(document.createElement("iframe"));
frame.style = "width: 1280px; height: 900px";
const grids = pages.map((page) => {
  frame.contentDocument.open();
  frame.contentDocument.write(page);
  frame.contentDocument.close();
  return gridOf(frame.contentDocument.querySelector("table"));
});
frame.remove();
return grids;
