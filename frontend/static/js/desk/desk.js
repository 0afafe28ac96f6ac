// The judge's work: which table is shown, and what happens to an answer.

import { byId } from "../elements.js";
import { PageView } from "../tables/page-view.js";
import { Deck } from "./deck.js";
import { newSubmitId } from "./outbox.js";

const FRAME_PATIENCE_MS = 1500;
const EMPTY_RETRY_MS = 10_000;
const OFFLINE_RETRY_MS = 2000;

// A frame is rasterised after its script has run. Work begun at once would compete with that.
const RASTER_MS = 30;

const afterPaint = (act) => requestAnimationFrame(() => setTimeout(act, RASTER_MS));

export class Desk {
  /** One of loading, judging, feedback, empty and asleep. */
  state = "loading";
  plain = false;
  pageView = null;
  feedback = null;
  #retry = 0;

  constructor(settings, outbox, display) {
    Object.assign(this, { outbox, display, task: settings.task, stage: byId("stage") });
    this.draftKey = `${settings.storage}:draft`;
    this.deck = new Deck(settings, outbox, (card) => this.#mount(card));
    this.deck.onArrival = () => this.#resume();
    outbox.onSaved = (assignment, receipt) => this.#saved(assignment, receipt);
    outbox.onChange = () => {
      display.drawSaving(this);
      // Feedback cannot come while the server is away.
      if (outbox.trouble && this.state === "feedback" && !this.feedback) this.advance();
    };
  }

  get card() {
    return this.deck.current;
  }

  #enter(state) {
    this.state = state;
    this.card?.runClock(state === "judging" && !document.hidden);
    this.display.draw(this);
  }

  #mount(card) {
    if (card.view) return;
    const draft = JSON.parse(localStorage.getItem(this.draftKey));
    card.mount(this.stage, {
      withRoles: this.task !== "tables",
      draft: draft?.id === card.id && !card.answer ? draft.state : null,
      isEnabled: () => this.state === "judging",
      onChange: () => this.display.drawLabels(this),
    });
  }

  /** Half-made labels survive a reload. */
  keepDraft() {
    const { id, editor, answer } = this.card ?? {};
    if (!editor?.edited || answer) return;
    localStorage.setItem(this.draftKey, JSON.stringify({ id, state: editor.state }));
  }

  wake() {
    this.#enter("loading");
    this.outbox.retryRefused();
    this.deck.fill();
  }

  sleep() {
    this.keepDraft();
    this.#putDown();
    this.deck.clear();
    this.#enter("asleep");
  }

  #resume() {
    this.display.drawSaving(this);
    if (this.card || this.state === "asleep") return;
    clearTimeout(this.#retry);
    if (this.deck.ahead.length) return this.advance();
    const { empty, trouble } = this.deck;
    if (empty || trouble) this.#enter("empty");
    const waiting = () => !this.card && this.state !== "asleep";
    const delay = empty && !trouble ? EMPTY_RETRY_MS : OFFLINE_RETRY_MS;
    this.#retry = setTimeout(() => waiting() && this.deck.fill(), delay);
  }

  #saved(assignment, receipt) {
    if (this.state === "feedback" && this.card.id === assignment && !this.feedback) {
      this.feedback = receipt?.feedback;
      if (this.feedback) this.display.draw(this);
      else this.advance();
    }
    // An answer can finish a qualification or ask for a tie-break.
    if (!this.card && this.state !== "asleep") this.deck.fill();
  }

  #putDown() {
    this.showPage(false);
    this.card?.runClock(false);
    this.card?.view.element.classList.remove("current");
    this.feedback = null;
  }

  advance() {
    this.#putDown();
    this.deck.forward();
    this.#show();
    afterPaint(() => {
      this.outbox.send();
      this.deck.tidy();
      if (this.state !== "asleep") this.deck.fill();
    });
  }

  async goBack() {
    const from = this.card;
    if (!(await this.deck.reachBack())) return this.display.say("There is no earlier table.");
    if (this.card !== from || this.state === "asleep") return;
    this.#putDown();
    this.deck.back();
    this.#show();
  }

  async #show() {
    const { card } = this;
    if (!card?.view.surface) this.#enter("loading");
    if (!card) return;
    const { view } = card;
    view.showPlain(this.plain);
    if (!view.surface) {
      const timer = setTimeout(() => view.hurry(), FRAME_PATIENCE_MS);
      await view.ready;
      clearTimeout(timer);
      if (card !== this.card || view !== card.view) return;
    }
    view.element.classList.add("current");
    this.#enter("judging");
  }

  showPage(shown = !this.pageView) {
    if (shown === Boolean(this.pageView)) return;
    if (shown && !this.card.offer.source.has_page) {
      return this.display.say("This table came without its page.");
    }
    this.pageView?.remove();
    this.pageView = shown ? new PageView(this.stage, this.card.offer.frame) : null;
    this.display.drawViews(this);
  }

  showPlain(plain = !this.plain) {
    this.showPage(false);
    this.plain = plain;
    this.card.view.showPlain(plain);
    this.display.drawViews(this);
  }

  /** Send the labels as they stand, and move on. */
  submit() {
    const { card } = this;
    const { answer: earlier, offer } = card;
    const answer = card.newAnswer();
    if (!answer) return this.advance();

    const duration_ms = card.takeTime();
    const body = { assignment: card.id, submit_id: newSubmitId(), guideline: offer.guideline };
    if (!this.#post("judgments/", { ...body, ...answer, duration_ms })) return;
    Object.assign(card, { answer, skipped: false });
    if (!earlier) this.display.progress.add(duration_ms);
    if (offer.round.kind !== "qualification") return this.advance();
    this.showPage(false);
    this.#enter("feedback");
    this.outbox.send();
  }

  skip(reason) {
    if (!this.#post("skips/", { assignment: this.card.id, reason })) return;
    this.card.skipped = true;
    this.advance();
  }

  #post(path, body) {
    try {
      this.outbox.add(path, body);
      return true;
    } catch {
      this.display.say("This browser's storage is full, so the answer cannot be kept yet.");
      this.card.runClock(true);
      return false;
    }
  }
}
