// The key map of the role editor, wherever it is used.

const FAR = 1e9;

/** Without a cursor, these keys only show it. */
const atCursor = (act) => (editor) =>
  editor.cursor ? act(editor, editor.cursor) : editor.moveCursor(0, 0);

const rowOf = (editor) => editor.grid.from({ top: editor.place.row, bottom: editor.place.row + 1 });

export const EDITING_KEYS = {
  ArrowDown: (editor) => editor.moreRows(),
  ArrowUp: (editor) => editor.fewerRows(),
  ArrowRight: (editor) => editor.moreColumns(),
  ArrowLeft: (editor) => editor.fewerColumns(),
  a: (editor) => editor.alternate(),
  e: (editor) => editor.clear(),
  t: (editor) => editor.nextType(),
  u: (editor) => editor.undo(),
  "Shift+u": (editor) => editor.redo(),
  "Control+z": (editor) => editor.undo(),
  "Control+Shift+z": (editor) => editor.redo(),
  "Control+y": (editor) => editor.redo(),

  "Shift+ArrowDown": (editor) => editor.moveCursor(1, 0),
  "Shift+ArrowUp": (editor) => editor.moveCursor(-1, 0),
  "Shift+ArrowRight": (editor) => editor.moveCursor(0, 1),
  "Shift+ArrowLeft": (editor) => editor.moveCursor(0, -1),
  "Shift+PageDown": (editor) => editor.moveCursor(20, 0),
  "Shift+PageUp": (editor) => editor.moveCursor(-20, 0),
  "Shift+Home": (editor) => editor.moveCursor(-FAR, 0),
  "Shift+End": (editor) => {
    if (!editor.cursor) editor.moveCursor(0, 0);
    editor.moveCursor(FAR, 0);
  },
  Space: atCursor((editor, cell) => editor.flip([cell])),
  r: atCursor((editor, cell) => editor.flipRows(cell.row)),
  c: atCursor((editor, cell) => editor.flipColumns(cell.column)),
  n: atCursor((editor, cell) => editor.toggleNeither([cell])),
  "Shift+n": atCursor((editor) => editor.toggleNeither(rowOf(editor))),

  0: (editor) => editor.flipColumns(editor.outline.lastColumn),
  "Shift+0": (editor) => editor.flipRows(editor.outline.lastRow),
};

for (let number = 1; number <= 9; number++) {
  EDITING_KEYS[number] = (editor) => editor.flipColumns(number - 1);
  EDITING_KEYS[`Shift+${number}`] = (editor) => editor.flipRows(number - 1);
}

const MIRRORED = { ArrowLeft: "ArrowRight", ArrowRight: "ArrowLeft" };

/** A key press as the maps name it, such as "x", "Shift+3" or "Control+z". */
export function keyName(event, rightToLeft = false) {
  let key = event.key === " " ? "Space" : event.key;
  if (["?", "+", "-", "="].includes(key) && !/^Digit\d$/.test(event.code)) {
    return event.ctrlKey || event.metaKey ? `Control+${key}` : key;
  }
  // Digits go by their place, and so do letters on a keyboard of another script.
  const place = event.code.match(/^(?:Digit(\d)|Key([A-Z]))$/);
  if (place && !/^[a-z]$/i.test(key)) key = place[1] ?? place[2];
  if (key.length === 1) key = key.toLowerCase();
  if (rightToLeft) key = MIRRORED[key] ?? key;
  const held = [
    (event.ctrlKey || event.metaKey) && "Control",
    event.altKey && "Alt",
    event.shiftKey && "Shift",
  ];
  return [...held.filter(Boolean), key].join("+");
}

/** Whether the key belongs to a field, a dialog or a focused button. */
export function isTaken(event) {
  const { target, key } = event;
  // A dialog that has just closed keeps the focus until the next frame.
  if (target.closest?.("dialog:not([open])")) return false;
  if (event.isComposing || target.closest?.("input, textarea, select, dialog")) return true;
  return (key === "Enter" || key === " ") && Boolean(target.closest?.("button, a, summary"));
}

/** Apply an editing key. False if it is none. */
export function pressKey(editor, name) {
  if (!Object.hasOwn(EDITING_KEYS, name)) return false;
  EDITING_KEYS[name](editor);
  return true;
}
