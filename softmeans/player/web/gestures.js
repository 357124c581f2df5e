// Turns pointers and keys on a panel into gestures for Python: see gesture.py.

import { nearest } from "./cloud.js";
import { element } from "./dom.js";
import { REACH } from "./tooltip.js";

const CLICK_SLOP = { mouse: 4, touch: 10 };
const DOUBLE_CLICK = 300;
const KEY_STRIDE = 16;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Gestures {
  handles = []; // invisible buttons over the centres, which keyboards and screen readers can reach
  grabbed = null;
  strokes = []; // that Python has yet to turn into points

  constructor(panel) {
    this.panel = panel;
    this.player = panel.player;
    panel.stage.addEventListener("pointerdown", (event) => this.press(event), true);
  }

  load(spec) {
    this.mark = spec.marks.find((mark) => mark.drag);
    const count = this.mark?.points.shape[1] ?? 0;
    if (this.handles.slice(count).includes(document.activeElement)) this.handles[count - 1]?.focus();
    while (this.handles.length > count) this.handles.pop().remove();
    while (this.handles.length < count) this.handles.push(this.makeHandle(this.handles.length));
    if (!this.player.editing) this.grabbed = null;
    if (!this.painting && !this.player.outbox.awaits("stroke")) this.strokes = [];
  }

  makeHandle(index) {
    const remove = (event) => {
      event.preventDefault();
      if (this.mark.drag === "move") this.panel.report({ kind: "remove", index });
    };
    return element("button", "sm-handle", this.panel.stage, {
      ariaLabel: `Centre ${index + 1}`,
      ariaDescription: "Arrow keys move it, plus adds another, and Delete removes it",
      onpointerdown: (event) => event.button === 0 && this.drag(event, index),
      ondblclick: remove,
      oncontextmenu: remove,
      onfocus: () => this.player.transport.pause(),
      onkeydown: (event) => {
        if (event.key === "Delete" || event.key === "Backspace") remove(event);
        const [x, y] = this.places[index];
        if (event.key === "+") {
          this.panel.report({ kind: "add", path: [this.panel.axes.point([x + 2 * KEY_STRIDE, y])] });
        }
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        const [dx, dy] = ARROWS[event.key];
        this.moveTo(index, [x + dx * KEY_STRIDE, y + dy * KEY_STRIDE], false);
      },
    });
  }

  placeHandles(places) {
    this.places = places;
    places.forEach(([x, y], i) => (this.handles[i].style.translate = `${x}px ${y}px`));
  }

  drag(down, index) {
    down.preventDefault();
    let moved = false;
    this.player.hold();
    this.follow(
      (event) => {
        if (!moved && isClick(down, event)) return;
        this.moveTo(index, this.panel.pixelOf(event), moved);
        moved = true;
      },
      () => this.player.release(),
    );
  }

  moveTo(index, [x, y], continues) {
    const { axes } = this.panel;
    const pixel = [clamp(x, axes.left, axes.width), clamp(y, axes.top, axes.height)];
    if (this.mark.drag === "scrub") {
      return this.player.transport.jump(nearest(this.mark.points, axes, pixel, Infinity));
    }
    this.grabbed = { index, pixel };
    this.panel.draw();
    this.panel.report({ kind: "move", index, path: [axes.point(pixel)], continues });
  }

  press(down) {
    if (down.button !== 0 || !down.target.closest(".nsewdrag")) return;
    if (this.panel.spec.brush) return this.paint(down);
    // A click that closes an open menu is not meant for the plot.
    if (document.querySelector("[aria-haspopup][aria-expanded=true]")) return;
    this.follow(null, (up) => isClick(down, up) && this.tap(down));
  }

  tap(event) {
    const { panel } = this;
    const [pixel, byTouch] = [panel.pixelOf(event), event.pointerType === "touch"];
    const picksRows = this.player.film.gestures.includes("row");
    const dot = byTouch || picksRows ? panel.dotAt(pixel, REACH) : -1;
    if (byTouch) panel.tooltip.point(picksRows ? null : pixel);
    if (dot >= 0) return panel.report({ kind: "row", index: panel.spec.cloud.rows[dot] });
    const kind = { centres: "add", pick: "pick" }[panel.spec.tool];
    if (kind) this.click(() => panel.report({ kind, path: [panel.axes.point(pixel)] }));
  }

  paint(down) {
    down.preventDefault();
    const stroke = [];
    const extend = (event) => {
      stroke.push(this.panel.axes.point(this.panel.pixelOf(event)));
      this.panel.draw();
    };
    this.painting = true;
    this.strokes.push(stroke);
    extend(down);
    this.follow(extend, () => {
      this.painting = false;
      this.panel.report({ kind: "stroke", path: stroke });
    });
  }

  // In a zoomed plot a double click resets the zoom, so a single one waits to be sure.
  click(act) {
    if (!this.panel.zoomed) return act();
    const second = this.clicking;
    clearTimeout(second);
    this.clicking = second ? null : setTimeout(() => ((this.clicking = null), act()), DOUBLE_CLICK);
    if (second) this.panel.replot(true);
  }

  follow(onMove, onUp) {
    const done = new AbortController();
    const options = { signal: done.signal, capture: true };
    const finish = (event) => {
      done.abort();
      onUp(event);
    };
    if (onMove) addEventListener("pointermove", onMove, options);
    addEventListener("pointerup", finish, options);
    addEventListener("pointercancel", finish, options);
  }

  drawStroke(context, theme) {
    if (!this.strokes.length) return;
    const { axes, spec } = this.panel;
    const lineWidth = axes.pixel([spec.brush, 0], 0)[0] - axes.pixel([-spec.brush, 0], 0)[0];
    context.beginPath();
    for (const stroke of this.strokes) {
      const pixels = stroke.map((point) => axes.pixel(point, 0));
      context.moveTo(...pixels[0]);
      pixels.forEach(([x, y]) => context.lineTo(x + 0.01, y)); // so that a dab has a length
    }
    Object.assign(context, { strokeStyle: theme.ink, globalAlpha: 0.12, lineWidth });
    context.stroke();
  }
}

const isClick = (down, up) =>
  up.type !== "pointercancel" &&
  Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) <
    (CLICK_SLOP[down.pointerType] ?? CLICK_SLOP.mouse);

const clamp = (value, start, length) => Math.min(Math.max(value, start), start + length);
