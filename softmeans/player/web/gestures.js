// Turns pointers and keys on a panel into gestures for Python: see Gesture in component.py.

import { nearest } from "./cloud.js";
import { element } from "./dom.js";

const CLICK_SLOP = 4;
const DOUBLE_CLICK = 300;
const KEY_STRIDE = 16;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Gestures {
  handles = []; // invisible buttons over the centres, which keyboards and screen readers can reach
  grabbed = null;
  stroke = null;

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
    if (!this.player.holding && !this.player.queued) this.grabbed = this.stroke = null;
  }

  makeHandle(index) {
    const remove = (event) => {
      event.preventDefault();
      if (this.mark.drag === "move") this.panel.report({ kind: "remove", index });
    };
    return element("button", "sm-handle", this.panel.stage, {
      ariaLabel: `Centre ${index + 1}`,
      ariaDescription: "Arrow keys move it",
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
    const { tool } = this.panel.spec;
    if (!tool || tool === "select" || down.button !== 0 || !down.target.closest(".nsewdrag")) return;
    const report = (kind, pixels) =>
      this.panel.report({ kind, path: pixels.map(this.panel.axes.point) });
    const first = this.panel.pixelOf(down);
    if (tool === "centres" || tool === "pick") {
      // A click that closes an open menu is not meant for the plot.
      if (document.querySelector("[aria-haspopup][aria-expanded=true]")) return;
      const kind = tool === "pick" ? "pick" : "add";
      return this.follow(null, (up) => isClick(down, up) && this.click(() => report(kind, [first])));
    }
    down.preventDefault();
    const stroke = [first];
    const extend = (event) => {
      stroke.push(this.panel.pixelOf(event));
      this.stroke = stroke;
      this.panel.draw();
    };
    extend(down);
    this.follow(extend, () => report("stroke", stroke));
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
    if (!this.stroke) return;
    const { axes, spec } = this.panel;
    const lineWidth = axes.pixel([spec.brush, 0], 0)[0] - axes.pixel([-spec.brush, 0], 0)[0];
    context.beginPath();
    this.stroke.forEach(([x, y], i) => context.lineTo(x + (i ? 0.01 : 0), y));
    Object.assign(context, { strokeStyle: theme.ink, globalAlpha: 0.12, lineWidth });
    context.stroke();
  }
}

const isClick = (down, up) =>
  Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < CLICK_SLOP;

const clamp = (value, start, length) => Math.min(Math.max(value, start), start + length);
