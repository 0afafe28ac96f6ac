// All that stands around the table.

import { Preview } from "../editing/preview.js";
import { byId } from "../elements.js";
import { ROLE_NAMES } from "../tables/grid.js";
import { Progress } from "./progress.js";
import { drawSaving } from "./saving.js";
import { drawVerdict } from "./verdict.js";

const ASLEEP = {
  title: "The desk is open in another tab",
  message: "Click here or press a key to go on in this one.",
};
const AWAY = {
  title: "Waiting for the server",
  message: "You have judged the tables that were loaded. More follow as soon as it answers.",
};
const LONGEST_LEAD_IN = 100;
const NEAREST_HEADINGS = 2;

function setText(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

/** The words right before a table say most about it. */
function endOf(text) {
  if (text.length <= LONGEST_LEAD_IN) return text;
  return `… ${text.slice(-LONGEST_LEAD_IN).replace(/^\S{0,20} /, "")}`;
}

export class Display {
  #toast = 0;
  drawSaving = drawSaving;

  constructor(settings, onType) {
    this.settings = settings;
    this.progress = new Progress(byId("progress"), settings.progress);
    this.preview = byId("preview") && new Preview(byId("preview"), onType);
  }

  draw(desk) {
    const { state, card } = desk;
    const shown = state === "judging" || state === "feedback";
    Object.assign(byId("desk").dataset, { state, assignment: shown ? card.id : "" });
    byId("empty").hidden = state !== "empty" && state !== "asleep";
    if (!byId("empty").hidden) {
      const { empty, trouble } = desk.deck;
      const { title, message } = state === "asleep" ? ASLEEP : trouble ? AWAY : empty;
      setText("empty-title", title);
      setText("empty-message", message);
    }
    if (!shown) return drawVerdict(desk);
    this.#drawSource(card.offer, card.view.grid);
    this.drawViews(desk);
    this.drawLabels(desk);
  }

  #drawSource({ source, round, guideline }, { height, width }) {
    const { title, caption, headings, before, site, url } = source;
    setText("round", round.name);
    setText("mode", round.assisted ? "Assisted" : "Blind");
    setText("title", title);
    const ownHeadings = headings.filter((heading) => !title.includes(heading));
    setText("headings", ownHeadings.slice(-NEAREST_HEADINGS).join(" › "));
    setText("caption", caption);
    setText("lead-in", endOf(before));
    setText("site", url.replace(/^https?:\/\/(www\.)?/, "") || site);
    byId("site").title = url || site;
    setText("size", `${height.toLocaleString()} × ${width}`);
    byId("guideline-news").hidden = localStorage.getItem(this.readKey) === `${guideline}`;
  }

  /** Under it lies the version of the guideline that the judge last opened. */
  get readKey() {
    return `${this.settings.storage}:guideline`;
  }

  drawViews({ card, plain, pageView }) {
    byId("show-styled").ariaPressed = !plain && !pageView;
    byId("show-plain").ariaPressed = plain && !pageView;
    byId("show-page").ariaPressed = Boolean(pageView);
    byId("show-page").disabled = !card?.offer.source.has_page;
  }

  drawLabels(desk) {
    drawVerdict(desk);
    const { editor, id, view } = desk.card;
    const { genuine, roles } = editor.state;
    if (!this.preview) return;

    const gold = desk.feedback?.gold;
    if (gold) view.paint({ roles: gold.roles ?? "", marked: new Set(desk.feedback.wrong_slots) });
    const labels = gold ?? editor.labels;
    if (!labels.roles) this.preview.explain(labels.genuine ? "" : "A layout table has no records.");
    else if (!gold && !genuine && !roles.includes("L")) {
      this.preview.explain("Mark the labels, and the records that they give appear here.");
    } else this.preview.show(`${this.settings.api}assignments/${id}/preview/`, labels);

    const cell = editor.cursor;
    const where = cell && `Row ${cell.row + 1}, column ${cell.column + 1}`;
    byId("cursor").textContent = cell
      ? `${where}, ${ROLE_NAMES[roles[cell.slot]]}: ${cell.text}`
      : "";
  }

  say(sentence) {
    byId("toast").textContent = sentence;
    clearTimeout(this.#toast);
    this.#toast = setTimeout(() => byId("toast").replaceChildren(), 4000);
  }
}
