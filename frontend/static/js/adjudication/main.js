// The adjudicator's page. Each key presses a control of the form; the editor is the desk's own.

import { editInView } from "../editing/editing.js";
import { Editor } from "../editing/editor.js";
import { isTaken, keyName, pressKey } from "../editing/keys.js";
import { Preview } from "../editing/preview.js";
import { PageView } from "../tables/page-view.js";
import { TableView } from "../tables/view.js";

const given = JSON.parse(document.getElementById("editing").textContent);
const [form, stage, save, note] = ["adjudicate", "view", "save", "note"].map((id) =>
  document.getElementById(id),
);
const editable = Boolean(save);

let view;
let editor = null;
let start;
let pageView = null;
let plain = false;

const preview =
  editable && new Preview(document.getElementById("preview"), (type) => editor.setType(type));

function show(version) {
  start = version;
  view?.remove();
  view = new TableView(stage, given.table, { gutters: editable, largest: 1.4 });
  if (plain) view.showPlain(true);
  view.paint({ marked: new Set(given.disputed) });
  if (!editable) return;

  editor = new Editor(view.grid, version);
  editInView(view, editor, { onChange: edited });
  edited();
}

/** Enter saves only what someone has said: an untouched editor's roles are nobody's. */
function edited() {
  const { genuine, type, roles } = editor.labels;
  const untouched = !editor.edited && start;
  const own = genuine ? `genuine:${type ?? ""}:${roles}` : "layout";
  save.value = untouched ? start.value : own;
  save.disabled = editor.state.genuine === null;
  save.firstChild.textContent = save.disabled ? "Save" : `Save as ${genuine ? "genuine" : "layout"}`;

  if (!genuine) preview.explain("Layout has no records. Mark labels, or press Y, if it is genuine.");
  else if (save.disabled || (untouched && !start.roles)) preview.explain("Mark the labels.");
  else preview.show(given.preview, editor.labels);
}

const COMMANDS = {
  keys: () => document.getElementById("keys").showModal(),
  edit: (button) => show(given.versions[button.dataset.version]),
  exclude() {
    document.getElementById("reason").value ||= note.value;
    document.getElementById("exclusion").showModal();
  },
  page() {
    pageView?.remove();
    pageView = pageView ? null : new PageView(stage, given.table.frame);
  },
  plain() {
    plain = !plain;
    view.showPlain(plain);
  },
};

function onKey(event) {
  if (event.key === "Escape" && event.target === note) note.blur();
  if (isTaken(event) || form.dataset.state !== "ready") return;

  const name = keyName(event, view.rightToLeft);
  const control = [...form.querySelectorAll("[data-key]")].find((it) => it.dataset.key === name);
  if (control) {
    // A key that is held down must not settle tables that nobody has seen.
    if (!event.repeat) control.click();
  } else if (name === "w" && note) note.focus();
  else if (name === "y" && editor) editor.setGenuine(true);
  else if (!(editor && pressKey(editor, name))) return;
  event.preventDefault();
}

/** Versions scroll together, and begin at the first disputed cell. */
function alignVersions() {
  const grids = [...form.querySelectorAll(".version .scroll")];
  for (const grid of grids) {
    const cell = grid.querySelector(".differs");
    if (cell) grid.scrollTo(cell.offsetLeft - grid.clientWidth / 2, cell.offsetTop - 90);
    grid.addEventListener("scroll", () => {
      for (const other of grids) other.scrollTo(grid.scrollLeft, grid.scrollTop);
    });
  }
}

for (const button of form.querySelectorAll("[data-command]")) {
  button.addEventListener("click", () => {
    // Else Enter would press it again, where the adjudicator means to save.
    button.blur();
    COMMANDS[button.dataset.command](button);
  });
}
document.addEventListener("keydown", onKey);
form.addEventListener("submit", (event) => {
  if (form.dataset.state === "saving") event.preventDefault();
  form.dataset.state = "saving";
});
// Going back shows the page as it was left: in the midst of saving, and out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

show(given.versions[0]);
alignVersions();
await view.ready;
form.dataset.state = "ready";
