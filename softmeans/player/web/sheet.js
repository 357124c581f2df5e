// The arithmetic of the frame on screen, which Python has already written out.

import { element } from "./dom.js";
import { held } from "./payload.js";

export class Sheet {
  constructor(parent) {
    const look = { tabIndex: 0, ariaLabel: "The arithmetic", hidden: true };
    this.root = element("section", "sm-sheet", parent, look);
  }

  load(sheets) {
    this.sheets = sheets;
    this.root.hidden = !sheets.length;
    this.frame = null;
  }

  show(frame) {
    if (!this.sheets.length || frame === this.frame) return;
    this.frame = frame;
    this.root.replaceChildren(...held(this.sheets, frame).map(block));
  }
}

function block({ title, lines, table }) {
  const root = element("div", "sm-block");
  element("p", "sm-title", root, { textContent: title });
  lines.forEach((textContent) => element("p", "sm-line", root, { textContent }));
  const grid = table.length && element("table", "", root);
  table.forEach((cells, i) => {
    const row = element("tr", "", grid);
    cells.forEach((textContent) => element(i ? "td" : "th", "", row, { textContent }));
  });
  return root;
}
