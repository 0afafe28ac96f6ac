// Draws each [data-view] of the page. Views of one table scroll together.

import { PageView } from "../tables/page-view.js";
import { TableView } from "../tables/view.js";

export function draw(container, table, options) {
  const view = new TableView(container, table, options);
  view.paint({ roles: table.roles, marked: new Set(table.marked), confidence: table.confidence });
  return view;
}

export const tableOf = (container) => JSON.parse(container.querySelector("script").textContent);

function scrollTogether(views) {
  for (const { element } of views) {
    element.addEventListener("scroll", () => {
      for (const other of views) {
        if (other.element !== element) other.element.scrollTo(element.scrollLeft, element.scrollTop);
      }
    });
  }
}

function togglePage() {
  const dialog = document.getElementById("in-page");
  if (dialog.open) return dialog.close();
  dialog.showModal();
  const { frame } = tableOf(document.querySelector("[data-view]"));
  const view = new PageView(dialog.querySelector("div"), frame);
  dialog.addEventListener("close", () => view.remove(), { once: true });
}

document.getElementById("show-page")?.addEventListener("click", togglePage);

const large = [];
let firstDifference;
const views = [...document.querySelectorAll("[data-view]")].map((container) => {
  const table = tableOf(container);
  if (container.closest(".small")) return draw(container, table, { grows: true, largest: 1.4 });
  const view = draw(container, table, { grows: true, largest: 1.2 });
  large.push(view);
  firstDifference ??= table.marked?.[0];
  return view;
});
scrollTogether(large);

export const drawn = Promise.all(views.map((view) => view.ready));

drawn.then(() => {
  const cell = large[0]?.grid.cells.find((each) => each.slot === firstDifference);
  if (cell) large[0].reveal(cell);
  document.body.dataset.drawn = "";
});
