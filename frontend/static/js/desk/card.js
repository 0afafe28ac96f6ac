// One assignment on the desk: its table, the judge's labels and the time that they took.

import { editInView } from "../editing/editing.js";
import { Editor } from "../editing/editor.js";
import { TableView } from "../tables/view.js";

export const NO_FLAG = { flagged: false, comment: "" };

export class Card {
  /** What was last sent for it, if anything. */
  answer = null;
  /** It stays skipped until the judge comes back and says something about it. */
  skipped = false;
  /** The flag that goes with its answers. */
  flag = NO_FLAG;
  view = null;
  #withRoles = true;
  #spent = 0;
  #since = null;

  constructor(offer) {
    this.offer = offer;
    this.id = offer.id;
    this.answer = offer.answer;
    if (this.answer) this.flag = { flagged: this.answer.flagged, comment: this.answer.comment };
  }

  /** Load and lay out the table, unseen, so that showing it costs only a paint. */
  mount(stage, { withRoles, draft, onChange, isEnabled }) {
    if (this.view) return;
    this.#withRoles = withRoles;
    this.view = new TableView(stage, this.offer, { gutters: withRoles });
    this.editor ??= new Editor(this.view.grid, draft ?? this.answer ?? this.offer.proposal ?? {});
    let { state } = this.editor;
    const changed = () => {
      this.skipped &&= state === this.editor.state;
      state = this.editor.state;
      this.#markDoubts();
      onChange();
    };
    if (withRoles) editInView(this.view, this.editor, { onChange: changed, isEnabled });
    else this.editor.onChange = changed;
    this.#markDoubts();
  }

  /** Doubtful cells stay marked while they keep the proposed role. */
  #markDoubts() {
    const { proposal } = this.offer;
    if (!proposal || !this.#withRoles) return;
    const { genuine, roles } = this.editor.state;
    const kept = proposal.doubtful.filter((slot) => roles[slot] === proposal.roles[slot]);
    this.view.paint({ marked: new Set(genuine === false ? [] : kept) });
  }

  /** Also where the verdict only repeats the model's, it is now the judge's own. */
  setGenuine(genuine) {
    this.skipped = false;
    this.editor.setGenuine(genuine);
    this.editor.onChange();
  }

  /** What there is to send. Null if the judge is only passing through. */
  newAnswer() {
    const { editor, flag, answer: earlier } = this;
    if (this.skipped && !flag.flagged) return null;
    const unsaid = flag.flagged && editor.state.genuine === null;
    const labels = unsaid ? { genuine: null, type: null, roles: null } : editor.labels;
    const answer = { ...labels, ...flag, ...(this.#withRoles ? {} : { roles: null }) };
    const same = earlier && Object.keys(answer).every((name) => earlier[name] === answer[name]);
    return same ? null : answer;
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
