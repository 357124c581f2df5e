// Lays a film's panels out, keeps them on the transport's frame, and passes gestures on.

import { element, iconButton } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { Panel } from "./panel.js";
import { unpack } from "./payload.js";
import { readTheme } from "./theme.js";
import { Transport } from "./transport.js";

const LEAST_HEIGHT = 280;
const REST_DELAY = 350;
const ANSWER_PATIENCE = 1000;

export class Player {
  panels = [];
  holding = false; // a centre is being dragged
  closing = new AbortController();
  send; // takes a gesture to Python

  constructor(parent, Plotly) {
    this.Plotly = Plotly;
    this.root = element("div", "sm-player", parent);
    this.grid = element("div", "sm-grid", this.root);
    this.caption = element("p", "sm-caption", this.root);
    this.transport = new Transport(this);
    this.footer = element("div", "sm-footer", this.root);
    this.hint = element("p", "sm-hint", this.footer);
    for (const format of ["png", "svg"]) {
      const name = format.toUpperCase();
      iconButton(this.footer, "camera", `Save as ${name}`, () => this.save(format)).append(name);
    }
    listenToKeys(this, this.closing.signal);
    addEventListener("resize", () => this.fit(), { signal: this.closing.signal });
  }

  get position() {
    return this.transport.position;
  }

  get frame() {
    return this.transport.frame;
  }

  load(bytes) {
    const film = unpack(bytes);
    const restart = !film.identity || film.identity !== this.film?.identity;
    this.film = film;
    this.root.classList.toggle("sm-presenting", film.presenting);
    this.root.dataset.identity = film.identity;
    this.theme = readTheme(this.root);
    this.hint.textContent = film.hint;
    this.caption.hidden = !film.timeline;
    this.grid.style.gridTemplateAreas = film.grid.map((row) => `"${[...row].join(" ")}"`).join(" ");
    while (this.panels.length > film.panels.length) this.panels.pop().remove();
    film.panels.forEach((spec, i) => {
      this.panels[i] ??= new Panel(this, i);
      this.panels[i].root.style.gridArea = String.fromCharCode(97 + i);
      this.panels[i].load(spec);
    });
    if (restart) this.cancelRest();
    this.transport.load(film.timeline, restart);
    this.fit();
    this.panels.forEach((panel) => panel.replot());
    this.answered();
  }

  // The plots take whatever height leaves the controls beneath them inside the window.
  fit() {
    const notes = this.panels.map((panel) => panel.note); // levelled, so that the axes line up
    notes.forEach((note) => (note.style.minHeight = ""));
    const longest = Math.max(...notes.map((note) => note.offsetHeight));
    notes.forEach((note) => (note.style.minHeight = note.textContent && `${longest}px`));

    let top = this.root.getBoundingClientRect().top;
    for (let above = this.root; above; above = above.parentElement) top += above.scrollTop;
    const room = innerHeight - top - (this.root.offsetHeight - this.grid.offsetHeight) - 10;
    const height = this.film.height ?? Math.min(Math.max(room, LEAST_HEIGHT), this.film.tallest);
    this.grid.style.setProperty("--height", `${Math.floor(height)}px`);
  }

  draw() {
    this.panels.forEach((panel) => panel.draw());
  }

  toggle() {
    if (this.film.timeline.kind !== "hidden") this.transport.toggle();
  }

  step(way) {
    if (this.transport.step(way)) return;
    this.cancelRest();
    this.report({ kind: way > 0 ? "next" : "previous" });
  }

  save(format) {
    this.report({ kind: "save", format, zooms: this.panels.map((panel) => panel.zoom) });
  }

  hold() {
    this.holding = true;
    this.transport.stop();
  }

  release() {
    this.holding = false;
    if (this.awaiting) return;
    this.panels.forEach((panel) => (panel.gestures.grabbed = null));
    this.draw();
    this.transport.resume();
  }

  // Tells Python where the user left the handle, so that the address can hold it.
  rest() {
    this.cancelRest();
    this.resting = setTimeout(() => this.holding || this.report({ kind: "rest" }), REST_DELAY);
  }

  cancelRest() {
    clearTimeout(this.resting);
  }

  // A drag is reported one move at a time, so that Python is never more than one move behind.
  report(gesture) {
    if (!this.film.gestures.includes(gesture.kind)) return;
    if (gesture.kind === "move") {
      if (this.awaiting) return void (this.queued = gesture);
      this.awaiting = setTimeout(() => this.answered(), ANSWER_PATIENCE);
    }
    this.send({ ...gesture, frame: this.frame });
  }

  answered() {
    clearTimeout(this.awaiting);
    const { queued } = this;
    this.awaiting = this.queued = null;
    if (queued) this.report(queued);
  }

  remove() {
    this.closing.abort();
    this.transport.halt(0);
    [this.resting, this.awaiting].forEach(clearTimeout);
    this.panels.forEach((panel) => panel.remove());
    this.root.remove();
  }
}
