// One panel: Plotly's axes and traces, under a canvas for whatever must follow a drag.

import { CloudPainter, nearest } from "./cloud.js";
import { element } from "./dom.js";
import { Gestures } from "./gestures.js";
import { drawMarkers, drawPaths } from "./marks.js";
import { frameOf } from "./payload.js";
import { Selection } from "./selection.js";
import { ShadingPainter } from "./shading.js";
import { themed } from "./theme.js";
import { Tooltip } from "./tooltip.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };

export class Panel {
  painter = new CloudPainter();
  shading = new ShadingPainter(() => this.draw());

  constructor(player, index) {
    Object.assign(this, { player, index });
    this.root = element("figure", "sm-panel", player.grid);
    const head = element("div", "sm-head", this.root);
    this.title = element("figcaption", "sm-title", head);
    this.action = element("button", "sm-button", head, {
      onclick: () => this.report({ kind: "pick" }),
    });
    this.stage = element("div", "sm-stage", this.root);
    this.plot = element("div", "sm-plot", this.stage, { role: "img" });
    this.canvas = element("canvas", "sm-canvas", this.stage);
    this.unzoom = element("button", "sm-button sm-unzoom", this.stage, {
      textContent: "Reset zoom",
      hidden: true,
      onclick: () => this.replot(true),
    });
    this.note = element("p", "sm-note", this.root);
    this.gestures = new Gestures(this);
    this.selection = new Selection(this);
    this.tooltip = new Tooltip(this);
    // Plotly would take a swipe for itself. It still gets the click that a tap ends in.
    this.stage.addEventListener("touchstart", (event) => event.stopPropagation(), true);
    this.resizing = new ResizeObserver(() => this.replot());
    this.resizing.observe(this.stage);
  }

  load(spec) {
    this.spec = spec;
    this.title.textContent = spec.title;
    this.note.textContent = spec.note;
    this.plot.ariaLabel = spec.title || this.player.film.name;
    Object.assign(this.action, {
      textContent: spec.action,
      ariaLabel: `${spec.action}: ${spec.title}`,
      hidden: !spec.action,
    });
    this.canvas.hidden = !(spec.cloud || spec.marks.length || spec.brush);
    this.stage.dataset.tool = spec.tool ?? "";
    this.gestures.load(spec);
    this.selection.load(spec);
    this.shading.load(spec.marks.find((mark) => mark.kind === "shading"));
  }

  // Plotly is the slow part, so it runs only when the axes, the size or the theme have changed.
  replot(force = false) {
    const { clientWidth: width, clientHeight: height } = this.stage;
    if (!width || !height) return;
    const { Plotly, theme } = this.player;
    const layout = { ...themed(this.spec.layout, theme), width, height };
    const plotted = JSON.stringify([layout, this.spec.traces, devicePixelRatio]);
    if (force || plotted !== this.plotted) {
      const first = !this.plotted;
      this.plotted = plotted;
      this.unzoom.hidden = true;
      this.canvas.width = Math.round(width * devicePixelRatio);
      this.canvas.height = Math.round(height * devicePixelRatio);
      const { dragmode } = this.selection;
      const traces = themed(this.spec.traces, theme);
      this.plotting = Plotly.react(this.plot, traces, { ...layout, dragmode }, CONFIG);
      if (first) {
        this.plot.on("plotly_afterplot", () => this.draw());
        this.plot.on("plotly_relayout", (change) => {
          if (Object.keys(change).some((name) => name.includes("axis"))) this.unzoom.hidden = false;
        });
        this.selection.listen();
      }
    }
    this.draw();
  }

  get zoomed() {
    return !this.unzoom.hidden;
  }

  get zoom() {
    const { xaxis, yaxis } = this.plot._fullLayout ?? {};
    return this.zoomed ? [xaxis.range, yaxis.range] : null;
  }

  get axes() {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const [left, top] = [xaxis._offset, yaxis._offset];
    return {
      left,
      top,
      width: xaxis._length,
      height: yaxis._length,
      pixel: (points, i) => [left + xaxis.l2p(points[2 * i]), top + yaxis.l2p(points[2 * i + 1])],
      point: ([x, y]) => [xaxis.p2l(x - left), yaxis.p2l(y - top)],
    };
  }

  draw() {
    if (!this.plotted || this.canvas.hidden) return;
    const { axes, spec } = this;
    const { theme, position } = this.player;
    const context = this.canvas.getContext("2d");
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineJoin = context.lineCap = "round";
    context.rect(axes.left, axes.top, axes.width, axes.height);
    context.clip();
    const drawMark = (mark) => {
      if (mark.kind === "shading") return this.shading.draw(context, mark, position, axes);
      if (mark.kind === "paths") return drawPaths(context, mark, position, axes, theme);
      const places = drawMarkers(context, mark, position, axes, theme, this.gestures.grabbed);
      if (mark.drag) this.gestures.placeHandles(places);
    };
    spec.marks.filter((mark) => mark.under).forEach(drawMark);
    if (spec.cloud) this.painter.draw(context, spec.cloud, position, axes, theme);
    spec.marks.filter((mark) => !mark.under).forEach(drawMark);
    this.gestures.drawStroke(context, theme);
    this.tooltip.refresh();
  }

  report(gesture) {
    this.player.report({ ...gesture, panel: this.index });
  }

  pixelOf(event) {
    const box = this.stage.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  // The dot at a pixel, or -1.
  dotAt(pixel, reach) {
    const { cloud } = this.spec;
    if (!cloud || !this.plotted) return -1;
    return nearest(frameOf(cloud.points, this.player.frame), this.axes, pixel, reach);
  }

  remove() {
    this.resizing.disconnect();
    this.plotting?.then(() => this.player.Plotly.purge(this.plot));
    this.selection.button.remove();
    this.root.remove();
  }
}
