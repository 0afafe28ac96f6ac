// Measures every marked table of a page in one call. The result has the form of
// Rendering.to_json, by table index. Named forms and images can shadow members of `document`
// and of a form, so those are reached through their prototypes.
((forScreenshots) => {
  const all = (selector) => Document.prototype.querySelectorAll.call(document, selector);
  const parentOf = Object.getOwnPropertyDescriptor(Node.prototype, "parentElement").get;
  const round = (length) => Math.round(length * 10) / 10;
  const SIDES = ["Top", "Right", "Bottom", "Left"];

  // Painting a colour turns any notation, such as oklch(), into red, green, blue and alpha.
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const colours = new Map();
  function rgba(colour) {
    if (!colours.has(colour)) {
      canvas.clearRect(0, 0, 1, 1);
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      colours.set(colour, [...canvas.getImageData(0, 0, 1, 1).data]);
    }
    return colours.get(colour);
  }

  const backgrounds = new Map([[null, [255, 255, 255]]]);
  function background(element) {
    if (!backgrounds.has(element)) {
      const own = rgba(getComputedStyle(element).backgroundColor);
      const cover = own[3] / 255;
      const behind = background(parentOf.call(element));
      backgrounds.set(element, behind.map((b, i) => Math.round(own[i] * cover + b * (1 - cover))));
    }
    return backgrounds.get(element);
  }

  function holderOfText(cell) {
    const texts = Document.prototype.createTreeWalker.call(document, cell, NodeFilter.SHOW_TEXT);
    let holder = cell;
    let longest = 0;
    // The first few runs settle it, and a layout cell may hold a whole page.
    for (let seen = 0; seen < 50 && texts.nextNode(); seen++) {
      const { data, parentElement } = texts.currentNode;
      const length = data.trim().length;
      if (length > longest && Element.prototype.checkVisibility.call(parentElement)) {
        [holder, longest] = [parentElement, length];
      }
    }
    return holder;
  }

  function styleOf(cell) {
    const holder = holderOfText(cell);
    const box = getComputedStyle(cell);
    const text = getComputedStyle(holder);
    return [
      rgba(text.color).slice(0, 3),
      background(holder),
      text.fontFamily.slice(0, 100),
      round(parseFloat(text.fontSize)),
      parseInt(text.fontWeight),
      text.fontStyle !== "normal",
      text.webkitTextDecorationsInEffect.includes("underline"),
      text.textTransform,
      text.textAlign.replace("-webkit-", ""),
      box.verticalAlign,
      SIDES.map((side) => round(parseFloat(box[`padding${side}`]) || 0)),
      SIDES.map((side) => round(parseFloat(box[`border${side}Width`]) || 0)),
      rgba(box.borderBottomColor).slice(0, 3),
    ];
  }

  function boxOf(element, origin) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x - origin.x, y - origin.y, width, height].map(round);
  }

  function measure(table) {
    const origin = table.getBoundingClientRect();
    const styles = new Map();
    const cells = [];
    for (const row of table.rows) {
      for (const cell of row.cells) {
        if (!("slot" in cell.dataset)) continue;
        const style = JSON.stringify(styleOf(cell));
        if (!styles.has(style)) styles.set(style, styles.size);
        cells.push([Number(cell.dataset.slot), styles.get(style), ...boxOf(cell, origin)]);
      }
    }
    const box = boxOf(table, { x: -scrollX, y: -scrollY });
    return { box, styles: [...styles.keys()].map((style) => JSON.parse(style)), cells };
  }

  // With scripts off, nothing would ever dismiss a cookie banner that lies over a table.
  function hideOverlays() {
    const overlays = [...all("div, section, aside, header, footer, nav, dialog")].filter(
      (element) =>
        getComputedStyle(element).position === "fixed" &&
        !element.querySelector("table[data-table]"),
    );
    for (const overlay of overlays) overlay.style.setProperty("opacity", "0", "important");
  }

  const tables = [...all("table[data-table]")].map((table) => [table.dataset.table, measure(table)]);
  if (forScreenshots) hideOverlays();
  return JSON.stringify(Object.fromEntries(tables));
})
