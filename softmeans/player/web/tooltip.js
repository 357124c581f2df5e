// Describes the row under the pointer, or the one that was tapped, at the frame on screen.

import { stateOf } from "./cloud.js";
import { element } from "./dom.js";
import { frameOf } from "./payload.js";

export const REACH = 14; // pixels from a dot
const OFFSET = 14;

export class Tooltip {
  pixel = null;

  constructor(panel) {
    this.panel = panel;
    this.root = element("div", "sm-tooltip", panel.stage, { hidden: true });
    const byMouse = (act) => (event) => event.pointerType === "touch" || act(event);
    const isIdle = (event) => !event.buttons && !event.target.closest("button");
    panel.stage.onpointermove = byMouse((event) => this.point(isIdle(event) && panel.pixelOf(event)));
    panel.stage.onpointerleave = byMouse(() => this.point(null));
  }

  point(pixel) {
    this.pixel = pixel;
    this.refresh();
  }

  refresh() {
    const { panel, pixel, root } = this;
    const row = pixel ? panel.dotAt(pixel, REACH) : -1;
    root.hidden = row < 0;
    if (row < 0) return;
    root.textContent = describeRow(panel.spec.cloud, row, panel.player.frame);
    const [[x, y], { clientWidth, clientHeight }] = [pixel, panel.stage];
    const fits = x + OFFSET + root.offsetWidth <= clientWidth;
    const left = fits ? x + OFFSET : x - OFFSET - root.offsetWidth;
    const top = Math.min(y + OFFSET, clientHeight - root.offsetHeight);
    root.style.translate = `${Math.max(left, 0)}px ${Math.max(top, 0)}px`;
  }
}

function describeRow(cloud, row, frame) {
  const few = cloud.members.shape[2];
  const members = frameOf(cloud.members, stateOf(cloud, frame));
  const shares = frameOf(cloud.shares, stateOf(cloud, frame));
  const lines = [`Row ${cloud.rows[row]}`];
  for (let j = row * few; j < (row + 1) * few; j++) {
    if (shares[j]) lines.push(`${cloud.names[members[j]] ?? cloud.rest}: ${shares[j]}%`);
  }
  const values = cloud.columns.map((name, j) => `${name}: ${cloud.values[j][row]}`);
  return [...lines, ...values, cloud.unlisted].join("\n").trim();
}
