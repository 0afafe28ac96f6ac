// Editing roles with a mouse or pen: click a cell or a gutter, or drag across several.

import { between } from "../tables/grid.js";

const SCROLL_STEP = 24;

/** The area that a drag from one mark or gutter handle to another covers. */
function areaOf(grid, from, to) {
  if (from.slot) return between(grid.slots[from.slot], grid.slots[to.slot]);
  const [axis, start, end] = from.row ? ["row", "top", "bottom"] : ["column", "left", "right"];
  const lines = [+from[axis], +to[axis]];
  return { [start]: Math.min(...lines), [end]: Math.max(...lines) + 1 };
}

/** `from` and `to` each name a `slot`, a `row` or a `column`. A click is a drag to its start. */
export function applyDrag(editor, from, to, neither) {
  const { grid } = editor;
  const area = areaOf(grid, from, to);
  if (neither) editor.toggleNeither(from.slot ? grid.within(area) : grid.from(area));
  else if (from.slot) editor.flip(grid.within(area));
  else if (from.row) editor.flipRows(area.top, area.bottom);
  else editor.flipColumns(area.left, area.right);
}

export function editByPointer(view, editor, isEnabled) {
  let drag = null;

  function extend(target) {
    const to = target?.closest(drag.kind)?.dataset;
    if (to && view.element.contains(target)) drag.to = to;
    view.paint({ selected: new Set(view.grid.within(areaOf(view.grid, drag.from, drag.to))) });
  }

  function end() {
    drag = null;
    view.paint({ selected: null });
  }

  const listeners = {
    pointerdown(event) {
      const kind = ["[data-slot]", "[data-row]", "[data-column]"].find((each) =>
        event.target.matches(each),
      );
      if (!kind || event.button === 1 || !isEnabled()) return;
      drag = { kind, from: event.target.dataset, neither: event.button === 2 || event.altKey };
      view.element.setPointerCapture(event.pointerId);
      extend(event.target);
    },
    pointermove({ clientX, clientY }) {
      if (!drag) return;
      const { left, right, top, bottom } = view.element.getBoundingClientRect();
      const beyond = (at, least, most) => SCROLL_STEP * ((at > most) - (at < least));
      view.element.scrollBy(beyond(clientX, left, right), beyond(clientY, top, bottom));
      extend(document.elementFromPoint(clientX, clientY));
    },
    pointerup() {
      if (!drag) return;
      const { from, to, neither } = drag;
      end();
      applyDrag(editor, from, to, neither);
    },
    pointercancel: end,
    contextmenu(event) {
      if (isEnabled()) event.preventDefault();
    },
  };
  for (const [name, listener] of Object.entries(listeners)) {
    view.element.addEventListener(name, listener);
  }
}
