// A table outlined within its whole page.

import { element } from "../elements.js";
import { inertFrame, PAGE_WIDTH } from "./surfaces.js";

export class PageView {
  /** `url` is that of the table's frame. */
  constructor(container, url) {
    const { frame, loaded } = inertFrame(`${url}?page`, "The table within its page");
    const note = element("p", { className: "muted" }, "Loading the page…");
    this.frame = frame;
    this.element = element("div", { className: "page-view" }, note, frame);
    container.append(this.element);

    this.observer = new ResizeObserver(() => this.#fit());
    this.observer.observe(this.element);
    // A click into the frame would take the keys away from the page around it.
    this.keepKeys = () => setTimeout(() => document.activeElement === frame && frame.blur());
    addEventListener("blur", this.keepKeys);

    loaded.then((table) => {
      note.textContent = table ? "" : "The page could not be loaded.";
      frame.classList.toggle("shown", Boolean(table));
      if (table) this.#scrollTo(table.getBoundingClientRect());
    });
  }

  #fit() {
    const { clientWidth, clientHeight } = this.element;
    const scale = Math.min(clientWidth / PAGE_WIDTH, 1);
    Object.assign(this.frame.style, {
      width: `${clientWidth / scale}px`,
      height: `${clientHeight / scale}px`,
      transform: `scale(${scale})`,
    });
  }

  #scrollTo({ left, top, width, height }) {
    const inside = this.frame.contentWindow;
    inside.scrollTo({
      left: left - Math.max((inside.innerWidth - width) / 2, 40),
      top: top - Math.max((inside.innerHeight - height) / 2, 120),
      behavior: "instant",
    });
  }

  scrollBy(screens) {
    this.frame.contentWindow.scrollBy(0, screens * this.frame.contentWindow.innerHeight);
  }

  remove() {
    removeEventListener("blur", this.keepKeys);
    this.observer.disconnect();
    this.element.remove();
  }
}
