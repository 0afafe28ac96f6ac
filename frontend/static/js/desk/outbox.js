// Answers wait in the browser's storage until the server has acknowledged them.
// They are sent in order and may be sent twice: the server stores each once.

import { call } from "../api.js";

const RETRY_MS = { first: 500, longest: 5000 };
/** An assignment can be unknown after a restore from a backup. */
const REFUSALS = [400, 404];

export function newSubmitId() {
  // `crypto.randomUUID` is missing on plain HTTP, which is how a small team's server may run.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Outbox {
  /** Why the last attempt failed, until one succeeds. */
  trouble = null;
  onChange = () => {};
  onSaved = () => {};
  #sending = false;
  #delay = RETRY_MS.first;
  #timer = 0;

  constructor(api, storage) {
    this.api = api;
    this.prefix = `${storage}:outbox:`;
    addEventListener("online", () => this.send());
    addEventListener("focus", () => this.send());
    addEventListener("storage", () => this.onChange());
  }

  /** Oldest first. Each has a key of its own, so that two tabs never overwrite one another. */
  get entries() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => ({ key, ...JSON.parse(localStorage.getItem(key)) }))
      .filter((entry) => entry.body)
      .sort((first, second) => first.number - second.number);
  }

  get waiting() {
    return this.entries.filter((entry) => !entry.refusal);
  }

  /** Throws if the storage is full. The caller must then stay on the table. */
  add(path, body) {
    const number = (this.entries.at(-1)?.number ?? 0) + 1;
    localStorage.setItem(this.prefix + newSubmitId(), JSON.stringify({ number, path, body }));
    this.onChange();
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    try {
      for (let [entry] = this.waiting; entry; [entry] = this.waiting) await this.#deliver(entry);
      this.trouble = null;
      this.#delay = RETRY_MS.first;
    } catch (error) {
      this.trouble = error;
      this.#timer = setTimeout(() => this.send(), this.#delay);
      this.#delay = Math.min(2 * this.#delay, RETRY_MS.longest);
    }
    this.#sending = false;
    this.onChange();
  }

  async #deliver({ key, ...entry }) {
    let receipt = null;
    try {
      receipt = await call(this.api + entry.path, entry.body);
      localStorage.removeItem(key);
    } catch (error) {
      if (!REFUSALS.includes(error.status)) throw error;
      // The fault lies with this answer. It is kept, and must not hold up the others.
      localStorage.setItem(key, JSON.stringify({ ...entry, refusal: error.message || "Refused." }));
    }
    this.trouble = null;
    this.onSaved(entry.body.assignment, receipt);
    this.onChange();
  }

  /** They may have been refused only because someone else had signed in. */
  retryRefused() {
    for (const { key, refusal, ...entry } of this.entries) {
      if (refusal) localStorage.setItem(key, JSON.stringify(entry));
    }
    this.send();
  }

  dropRefused() {
    for (const { key, refusal } of this.entries) if (refusal) localStorage.removeItem(key);
    this.onChange();
  }
}
