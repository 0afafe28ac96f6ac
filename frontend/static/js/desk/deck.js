// The cards on the desk: those leased ahead, the current one, and those behind it.

import { call } from "../api.js";
import { Card } from "./card.js";

const AHEAD = 4;
const MOUNTED_BEHIND = 3;
const KEPT_BEHIND = 200;
const RENEW_AFTER_MS = 45_000;

export class Deck {
  current = null;
  ahead = [];
  behind = [];
  /** Why the server had nothing, or why it could not be asked. */
  empty = null;
  trouble = null;
  onArrival = () => {};
  #asking = null;
  #again = false;
  #asked = 0;
  #era = 0;

  constructor({ api, judge }, outbox, mount) {
    Object.assign(this, { api, judge, outbox, mount });
  }

  get #open() {
    return [this.current, ...this.ahead].filter(Boolean);
  }

  /** Lease what is missing. This also renews the leases in hand. */
  fill() {
    this.#again = Boolean(this.#asking);
    this.#asking ??= this.#ask().finally(() => {
      this.#asking = null;
      if (this.#again) this.fill();
    });
  }

  /** Leases last while the judge is at work. */
  renew() {
    if (Date.now() - this.#asked > RENEW_AFTER_MS) this.fill();
  }

  async #ask() {
    const era = this.#era;
    const unsaved = this.outbox.entries.map((entry) => entry.body.assignment);
    const have = [...this.#open.map((card) => card.id), ...unsaved];
    const count = Math.max(AHEAD - this.ahead.length, 0);
    this.#asked = Date.now();
    let reply;
    try {
      reply = await call(`${this.api}queue/next/`, { count, have });
      this.trouble = null;
    } catch (error) {
      this.trouble = error;
    }
    if (era !== this.#era) return;
    // Someone else has signed in, in another tab.
    if (reply && reply.judge !== this.judge) return location.reload();
    if (reply) this.#take(reply, have);
    this.onArrival();
  }

  #take({ assignments, lost, empty }, have) {
    for (const card of this.ahead.filter((each) => lost.includes(each.id) && !each.answer)) {
      this.ahead.splice(this.ahead.indexOf(card), 1);
      card.unmount();
      this.#again = true;
    }
    const cards = assignments.filter(({ id }) => !have.includes(id)).map((each) => new Card(each));
    this.ahead.push(...cards);
    this.empty = empty;
    for (const card of cards) this.mount(card);
  }

  /** Move on to the next card, if there is one. */
  forward() {
    if (this.current) this.behind.push(this.current);
    this.current = this.ahead.shift() ?? null;
    if (this.current) this.mount(this.current);
  }

  /** Let go of old tables. It can wait until the new one is painted. */
  tidy() {
    for (const card of this.behind.slice(0, -MOUNTED_BEHIND)) card.unmount();
    this.behind = this.behind.slice(-KEPT_BEHIND);
  }

  /** Have a card to go back to: beyond this visit's, from the server. */
  async reachBack() {
    if (this.behind.length) return true;
    const judged = this.#open.filter((card) => card.answer).map((card) => card.id);
    const before = judged.length ? `&before=${Math.min(...judged)}` : "";
    const [offer] = await call(`${this.api}assignments/?count=1${before}`).catch(() => []);
    if (offer && !this.behind.length) this.behind.push(new Card(offer));
    return this.behind.length > 0;
  }

  back() {
    if (this.current) this.ahead.unshift(this.current);
    this.current = this.behind.pop();
    this.mount(this.current);
  }

  /** Put everything away. The leases stay with the judge. */
  clear() {
    for (const card of [...this.#open, ...this.behind]) card.unmount();
    Object.assign(this, { current: null, ahead: [], behind: [], empty: null });
    this.#era++;
  }
}
