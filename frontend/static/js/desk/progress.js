// The judge's own count and pace.

const RECENT = 30;

export class Progress {
  constructor(element, { judged, today, durations }) {
    Object.assign(this, { element, judged, today, durations });
    this.#draw();
  }

  add(duration) {
    this.judged++;
    this.today++;
    this.durations = [...this.durations, duration].slice(-RECENT);
    this.#draw();
  }

  #draw() {
    const parts = [`${this.judged.toLocaleString()} judged`];
    if (this.today !== this.judged) parts.push(`${this.today.toLocaleString()} today`);
    // The median, so that a coffee break does not count.
    const median = this.durations.toSorted((a, b) => a - b)[this.durations.length >> 1];
    if (this.durations.length > 2) parts.push(`${(median / 1000).toFixed(1)} s a table`);
    this.element.textContent = parts.join(" · ");
  }
}
