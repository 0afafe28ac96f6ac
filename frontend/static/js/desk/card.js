// One assignment on the desk: its table, the judge's labels and the time that they took.

import { editInView } from "../editing/editing.js";
import { Editor } from "../editing/editor.js";
import { TableView } from "../tables/view.js";

export class Card {
  /** What was last sent for it, if anything. */
  answer = null;
  view = null;
  #spent = 0;
  #since = null;

  constructor(offer) {
    this.offer = offer;
    this.id = offer.id;
    this.answer = offer.answer;
  }

  /** Load and lay out the table, unseen, so that showing it costs only a paint. */
  mount(stage, { withRoles, draft, onChange, isEnabled }) {
    if (this.view) return;
    this.view = new TableView(stage, this.offer, { gutters: withRoles });
    this.editor ??= new Editor(this.view.grid, draft ?? this.answer ?? this.offer.proposal ?? {});
    if (withRoles) editInView(this.view, this.editor, { onChange, isEnabled });
    else this.editor.onChange = onChange;
    if (withRoles) this.markDoubts();
  }

  /** Doubtful cells stay marked while they keep the proposed role. */
  markDoubts() {
    const { proposal } = this.offer;
    if (!proposal || !this.view) return;
    const { genuine, roles } = this.editor.state;
    const kept = proposal.doubtful.filter((slot) => roles[slot] === proposal.roles[slot]);
    this.view.paint({ marked: new Set(genuine === false ? [] : kept) });
  }

  unmount() {
    this.view?.remove();
    this.view = null;
  }

  /** The clock runs only while the table is before the judge's eyes. */
  runClock(running) {
    const now = performance.now();
    if (this.#since !== null) this.#spent += now - this.#since;
    this.#since = running ? now : null;
  }

  /** The milliseconds since it was last asked. */
  takeTime() {
    this.runClock(false);
    const spent = Math.round(this.#spent);
    this.#spent = 0;
    return Math.min(spent, 2 ** 31 - 1);
  }
}
