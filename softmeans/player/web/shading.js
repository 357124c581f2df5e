// Draws a shading: a picture for each frame, stretched over a part of the plane.

import { held } from "./payload.js";

export class ShadingPainter {
  pictures = [];

  constructor(onLoad) {
    this.onLoad = onLoad;
  }

  load(mark) {
    const decoding = (src) => Object.assign(new Image(), { onload: () => this.arrived(), src });
    this.pictures = mark?.images.map(decoding) ?? [];
  }

  arrived() {
    if (this.wanted?.complete && this.wanted !== this.drawn?.picture) this.onLoad();
  }

  draw(context, mark, position, axes) {
    this.wanted = this.pictures[held(mark.entries, Math.round(position))];
    // Until a new film's picture is decoded the last one stands, or a drag would flicker.
    if (this.wanted.complete) this.drawn = { picture: this.wanted, corners: mark.corners };
    if (!this.drawn) return;
    const [[left, top], [right, bottom]] = [0, 1].map((i) => axes.pixel(this.drawn.corners, i));
    context.drawImage(this.drawn.picture, left, top, right - left, bottom - top);
  }
}
