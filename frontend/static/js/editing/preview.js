// The type and the first records that the roles give. The server reads them, as it will on export.

import { call } from "../api.js";
import { element } from "../elements.js";

const LONGEST_TEXT = 90;

const shorten = (text) => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

const hint = (sentence) => element("p", { className: "hint" }, sentence);

export class Preview {
  #wanted = null;
  #busy = false;

  /** `root` is the element of the template "judging/preview.html". */
  constructor(root, onType) {
    this.select = root.querySelector("select");
    this.count = root.querySelector("[data-count]");
    this.records = root.querySelector("[data-records]");
    this.select.addEventListener("change", () => {
      onType(this.select.value);
      // Else the arrow keys would go on changing the type.
      this.select.blur();
    });
  }

  /** Show a sentence in place of records. */
  explain(sentence) {
    this.#wanted = null;
    this.select.value = "";
    this.select.options[0].text = "From the roles";
    this.count.textContent = "";
    this.records.replaceChildren(hint(sentence));
  }

  /** One request at a time: of the changes made meanwhile, only the last is sent. */
  async show(url, { roles, type }) {
    // Another table's records must not stand beside this one while the server is slow.
    if (url !== this.#wanted?.url) this.explain("");
    this.#wanted = { url, roles, type };
    this.select.value = type ?? "";
    if (this.#busy) return;
    this.#busy = true;
    for (let asked = null; this.#wanted && this.#wanted !== asked; ) {
      asked = this.#wanted;
      const read = await call(asked.url, { roles: asked.roles, type: asked.type }).catch(
        () => null,
      );
      if (asked === this.#wanted) this.#draw(read, asked.type);
    }
    this.#busy = false;
  }

  #draw(read, chosenType) {
    const name = read && !chosenType && read.type[0].toUpperCase() + read.type.slice(1);
    this.select.options[0].text = name ? `${name} (from the roles)` : "From the roles";
    this.count.textContent = read ? read.count.toLocaleString() : "";
    if (!read) this.records.replaceChildren(hint("No preview while the server is away."));
    else if (!read.count) this.records.replaceChildren(hint("These roles give no record."));
    else this.records.replaceChildren(...read.records.map(recordElement));
  }
}

function recordElement(pairs) {
  const parts = pairs
    .filter(([, value]) => value)
    .flatMap(([field, value]) => [
      element("dt", { dir: "auto" }, shorten(field)),
      element("dd", { dir: "auto" }, shorten(value)),
    ]);
  return element("dl", { className: "record" }, ...parts);
}
