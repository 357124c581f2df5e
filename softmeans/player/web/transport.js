// The clock, and the bar of buttons that drives it.

import { element, iconButton, setIcon } from "./dom.js";

const BEAT = 950; // milliseconds a step, of which the first GLIDE are spent moving
const GLIDE = 520;
const LEISURELY_STEPS = 8; // after these, a long run gathers pace
const MOST_HASTE = 4;
const DIAL_SWEEP = 9000;
const LOOP_REST = 2600;
const SPEEDS = [0.5, 1, 2, 4, 8];

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Transport {
  frame = 0; // where the clock is heading
  position = 0; // where it is, possibly between frames
  playing = false;
  pausedByUser = false;

  constructor(player) {
    this.player = player;
    this.root = element("div", "sm-transport", player.root);
    this.toggler = element("button", "sm-button sm-primary", this.root, {
      onclick: () => this.toggle(),
    });
    this.steppers = [
      iconButton(this.root, "back", "Step back", () => this.step(-1)),
      iconButton(this.root, "forward", "Step forward", () => this.step(1)),
    ];
    this.low = element("span", "sm-end", this.root);
    this.slider = element("input", "sm-slider", this.root, {
      type: "range",
      role: "slider",
      oninput: () => this.jump(this.slider.valueAsNumber),
    });
    this.high = element("span", "sm-end", this.root);
    this.tick = element("span", "sm-tick", this.root);
    this.speed = element("select", "sm-button sm-speed", this.root, { ariaLabel: "Speed", title: "Speed" });
    SPEEDS.forEach((speed) => this.speed.add(new Option(`${speed}×`, speed, false, speed === 1)));
  }

  load(timeline, restart) {
    this.timeline = timeline;
    this.root.hidden = !timeline || timeline.kind === "hidden";
    if (!timeline) return this.halt(0);
    this.last = timeline.ticks.length - 1;
    Object.assign(this.slider, { max: this.last, ariaLabel: timeline.label });
    this.root.dataset.kind = timeline.kind;
    [this.low.textContent, this.high.textContent] = timeline.ends;
    // Room for the longest reading, so that the slider keeps still under the pointer.
    this.tick.style.width = `${Math.max(...timeline.ticks.map((tick) => tick.length))}ch`;
    this.steppers.forEach((button) => (button.hidden = timeline.kind !== "steps"));
    if (!restart) return this.show();
    // A run that opens paused is being stepped through, and so are those that follow it.
    this.pausedByUser ||= timeline.kind === "steps" && !timeline.autoplay;
    this.halt(timeline.start);
    this.resume();
  }

  get direction() {
    return this.timeline.backwards ? -1 : 1;
  }

  get finished() {
    return this.frame === (this.timeline.backwards ? 0 : this.last);
  }

  // Plays a film that asks for it, unless the user prefers to go step by step.
  resume() {
    const wanted = this.timeline?.autoplay && !this.pausedByUser && !prefersStillness();
    if (wanted && !this.player.editing && !this.finished) this.play(GLIDE);
  }

  toggle() {
    if (this.playing) {
      this.pausedAt = this.frame;
      return this.pause();
    }
    this.pausedByUser = false;
    this.player.cancelRest();
    this.player.report({ kind: "resume" });
    this.play(0);
  }

  play(delay) {
    // A dial plays its whole sweep, unless this carries on from a pause.
    const rewind = this.finished || (this.timeline.kind === "dial" && this.pausedAt !== this.frame);
    this.halt(rewind ? (this.timeline.backwards ? this.last : 0) : this.frame);
    this.player.draw();
    this.playing = true;
    this.timer = setTimeout(() => this.advance(), rewind ? GLIDE : delay);
    this.show();
  }

  advance() {
    if (this.finished) {
      if (this.timeline.loop) this.timer = setTimeout(() => this.play(0), LOOP_REST);
      else if (this.timeline.kind === "dial") this.pause();
      else this.stop();
      return;
    }
    const steps = this.timeline.kind === "steps";
    const haste = Math.min(Math.max(this.frame / LEISURELY_STEPS, 1), MOST_HASTE);
    const beat = (steps ? BEAT / haste : DIAL_SWEEP / this.last) / this.speed.value;
    this.glideTo(this.frame + this.direction, steps ? (beat * GLIDE) / BEAT : beat, steps);
    this.timer = setTimeout(() => this.advance(), beat);
  }

  stop() {
    clearTimeout(this.timer);
    this.playing = false;
    this.show();
  }

  halt(frame) {
    cancelAnimationFrame(this.animation);
    this.frame = this.position = frame;
    this.stop();
  }

  pause() {
    this.pausedByUser = true;
    this.stop();
    this.player.rest();
  }

  jump(frame) {
    this.halt(frame);
    this.pause();
    this.player.draw();
  }

  // Goes to the next stop in either direction, and says whether there was one.
  step(way) {
    const { kind, stops, ticks } = this.timeline;
    const route = stops.length ? stops : [...ticks.keys()];
    const target =
      way * this.direction > 0
        ? route.find((frame) => frame > this.frame)
        : route.findLast((frame) => frame < this.frame);
    this.pause();
    if (target === undefined) return false;
    if (kind === "hidden") this.jump(target);
    else this.glideTo(target, stops.length ? 2 * GLIDE : GLIDE, true);
    return true;
  }

  glideTo(frame, duration, eased) {
    cancelAnimationFrame(this.animation);
    const [from, began] = [this.position, performance.now()];
    const still = prefersStillness();
    const move = () => {
      const part = still ? 1 : Math.min((performance.now() - began) / duration, 1);
      const progress = eased ? part * part * (3 - 2 * part) : part;
      this.position = part < 1 ? from + (frame - from) * progress : frame;
      this.show();
      this.player.draw();
      if (part < 1) this.animation = requestAnimationFrame(move);
    };
    this.frame = frame;
    move();
  }

  show() {
    if (!this.timeline) return;
    const { kind, ticks, captions, play } = this.timeline;
    const shown = kind === "steps" ? this.frame : Math.round(this.position);
    const again = this.finished && kind === "steps";
    const [icon, label] = this.playing ? ["pause", "Pause"] : again ? ["again", "Replay"] : ["play", play];
    if (this.toggler.textContent !== label) setIcon(this.toggler, icon, label);
    this.slider.value = shown;
    this.slider.ariaValueText = this.tick.textContent = ticks[shown];
    this.player.caption.textContent = captions[shown];
    this.player.caption.ariaLive = this.playing ? "off" : "polite";
    this.player.root.dataset.frame = shown;
    this.player.sheet.show(shown);
  }
}
