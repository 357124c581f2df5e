// Reports the outline of Plotly's lasso, or a clicked dot. Python finds the rows.

import { iconButton } from "./dom.js";

export class Selection {
  zooming = false; // a drag zooms instead, until the button is pressed again

  constructor(panel) {
    this.panel = panel;
    this.button = iconButton(null, "zoom", "Drag to zoom", () => this.toggle());
    this.button.append("Zoom");
    panel.player.hint.after(this.button);
  }

  get dragmode() {
    return this.button.hidden || this.zooming ? "zoom" : "lasso";
  }

  load(spec) {
    this.button.hidden = spec.tool !== "select";
    this.button.ariaPressed = this.zooming;
  }

  toggle() {
    this.button.ariaPressed = this.zooming = !this.zooming;
    this.panel.player.Plotly.relayout(this.panel.plot, { dragmode: this.dragmode });
  }

  listen() {
    const report = (path) => this.panel.report({ kind: "select", path });
    this.panel.plot.on("plotly_selected", (event) => {
      const outline = event?.lassoPoints;
      if (outline) report(outline.x.map((x, i) => [x, outline.y[i]]));
    });
    this.panel.plot.on("plotly_click", ({ points: [{ x, y }] }) => report([[x, y]]));
    this.panel.plot.on("plotly_deselect", () => report([]));
  }
}
