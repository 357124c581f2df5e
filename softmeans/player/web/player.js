// Lays a film's panels out, keeps them on the transport's frame, and passes gestures on.

import { element, iconButton } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { Outbox } from "./outbox.js";
import { Panel } from "./panel.js";
import { unpack } from "./payload.js";
import { Sheet } from "./sheet.js";
import { readTheme } from "./theme.js";
import { Transport } from "./transport.js";

const LEAST_HEIGHT = 250;
const NARROW = 640; // as in player.css
const MOST_MAIN_PANELS = 3;
const REST_DELAY = 350;
const EDITS = ["add", "move", "remove"];

export class Player {
  panels = [];
  holding = false; // a centre is being dragged
  waitingSteps = []; // presses of a clicker that are meant for a film that is on its way
  outbox = new Outbox();
  closing = new AbortController();

  constructor(Plotly) {
    this.Plotly = Plotly;
    this.root = element("div", "sm-player");
    this.grid = element("div", "sm-grid", this.root);
    this.sheet = new Sheet(this.grid);
    this.caption = element("p", "sm-caption", this.root);
    this.transport = new Transport(this);
    this.footer = element("div", "sm-footer", this.root);
    this.hint = element("p", "sm-hint", this.footer);
    for (const format of ["png", "svg"]) {
      const name = format.toUpperCase();
      iconButton(this.footer, "camera", `Save as ${name}`, () => this.save(format)).append(name);
    }
    listenToKeys(this, this.closing.signal);
    // A phone's address bar changes the height with every scroll, which must not resize the plot.
    const resized = () => (this.narrow && innerWidth === this.fittedTo) || this.fit();
    addEventListener("resize", resized, { signal: this.closing.signal });
    this.pageWatcher = new ResizeObserver(() => requestAnimationFrame(resized));
  }

  // A note that appears above the player takes room from it.
  moveTo(parent) {
    parent.append(this.root);
    this.pageWatcher.disconnect();
    this.pageWatcher.observe(parent.closest("section")?.firstElementChild ?? parent);
  }

  get position() {
    return this.transport.position;
  }

  get frame() {
    return this.transport.frame;
  }

  get narrow() {
    return this.root.clientWidth <= NARROW;
  }

  // Until Python has answered, the film on screen is not the one that the user has made.
  get editing() {
    return this.holding || this.outbox.awaits(...EDITS);
  }

  load(bytes) {
    const film = unpack(bytes);
    const restart = !film.identity || film.identity !== this.film?.identity;
    this.film = film;
    this.outbox.heard(film.heard);
    this.root.classList.toggle("sm-presenting", film.presenting);
    this.root.dataset.identity = film.identity;
    this.theme = readTheme(this.root);
    this.hint.textContent = `${film.hint} ${film.key}`.trim();
    this.caption.hidden = !film.timeline;
    this.layOut(film);
    if (restart) this.cancelRest();
    this.sheet.load(film.sheets);
    this.transport.load(film.timeline, restart);
    this.fit();
    this.panels.forEach((panel) => panel.replot());
    this.waitingSteps.splice(0).forEach((way) => this.step(way));
  }

  layOut({ grid, panels }) {
    this.grid.style.gridTemplateAreas = grid.map((row) => `"${[...row].join(" ")}"`).join(" ");
    while (this.panels.length > panels.length) this.panels.pop().remove();
    const few = panels.filter((spec) => spec.cloud).length <= MOST_MAIN_PANELS;
    panels.forEach((spec, i) => {
      this.panels[i] ??= new Panel(this, i);
      this.panels[i].root.style.gridArea = String.fromCharCode(97 + i);
      this.panels[i].root.classList.toggle("sm-main", i === 0 || (few && spec.cloud !== null));
      this.panels[i].load(spec);
    });
  }

  // The plots take whatever height leaves the controls beneath them inside the window.
  fit() {
    if (!this.root.isConnected) return;
    this.fittedTo = innerWidth;
    const notes = this.panels.map((panel) => panel.note); // levelled, so that the axes line up
    notes.forEach((note) => (note.style.minHeight = ""));
    const longest = Math.max(...notes.map((note) => note.offsetHeight));
    notes.forEach((note) => (note.style.minHeight = note.textContent && `${longest}px`));
    this.reserveCaption();

    let top = this.root.getBoundingClientRect().top;
    for (let above = this.root; above; above = above.parentElement) top += above.scrollTop;
    const controls = this.narrow
      ? this.caption.offsetHeight + this.transport.root.offsetHeight + 12
      : this.root.offsetHeight - this.grid.offsetHeight + 10;
    const room = Math.max(innerHeight - top - controls, LEAST_HEIGHT);
    const height = this.film.height ?? Math.min(room, this.film.tallest);
    this.grid.style.setProperty("--height", `${Math.floor(height)}px`);
    this.grid.style.setProperty("--mains", this.grid.querySelectorAll(".sm-main").length);
  }

  // Room for the longest sentence, so that the controls keep still as it changes.
  reserveCaption() {
    const { caption } = this;
    const [shown, captions] = [caption.textContent, this.film.timeline?.captions ?? [""]];
    caption.style.height = "";
    caption.textContent = captions.reduce((a, b) => (b.length > a.length ? b : a));
    caption.style.height = `${caption.offsetHeight}px`;
    caption.textContent = shown;
  }

  draw() {
    this.panels.forEach((panel) => panel.draw());
  }

  toggle() {
    if (this.film.timeline && this.film.timeline.kind !== "hidden") this.transport.toggle();
  }

  step(way) {
    if (this.editing || this.outbox.awaits("next", "previous")) return this.waitingSteps.push(way);
    if (this.film.timeline && this.transport.step(way)) return;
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
    if (this.editing) return;
    this.panels.forEach((panel) => (panel.gestures.grabbed = null));
    this.draw();
    this.transport.resume();
    this.waitingSteps.splice(0).forEach((way) => this.step(way));
  }

  // Tells Python where the user left the handle, so that the address can hold it.
  rest() {
    this.cancelRest();
    this.resting = setTimeout(() => this.editing || this.report({ kind: "rest" }), REST_DELAY);
  }

  cancelRest() {
    clearTimeout(this.resting);
  }

  report(gesture) {
    if (!this.film.gestures.includes(gesture.kind)) return;
    if (EDITS.includes(gesture.kind)) this.transport.stop();
    this.outbox.post({ ...gesture, film: this.film.identity, frame: this.frame });
  }

  remove() {
    this.closing.abort();
    this.pageWatcher.disconnect();
    this.transport.halt(0);
    this.cancelRest();
    this.panels.forEach((panel) => panel.remove());
    this.root.remove();
  }
}
