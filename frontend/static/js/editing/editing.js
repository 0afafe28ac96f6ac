// An editor joined to a view of its table.

import { editByPointer } from "./pointer.js";

/** From now on the view shows the editor's roles, and the pointer changes them. */
export function editInView(view, editor, { onChange = () => {}, isEnabled = () => true } = {}) {
  let place = editor.place;

  function draw() {
    const { genuine, roles } = editor.state;
    const shown = genuine !== false && (genuine || /[LN]/.test(roles));
    view.paint({ roles: shown ? roles : "", cursor: editor.cursor });
    if (editor.place && editor.place !== place) view.reveal(editor.cursor);
    place = editor.place;
  }

  editor.onChange = () => {
    draw();
    onChange();
  };
  view.element.classList.add("editable");
  editByPointer(view, editor, isEnabled);
  draw();
}
