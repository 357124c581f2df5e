// Draws the rows.

import { frameOf, glide, held } from "./payload.js";

const DOT_OPACITY = 0.88;

export const stateOf = (cloud, frame) => (cloud.states ? held(cloud.states, frame) : frame);

export class CloudPainter {
  layer = document.createElement("canvas");

  // Thousands of canvas arcs are too slow to follow a drag, so dots go straight into pixels.
  draw(context, cloud, position, axes, theme) {
    const { width, height } = context.canvas;
    if (this.image?.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      Object.assign(this.layer, { width, height });
    }
    const count = cloud.rows.length;
    const radius = dotRadius(count, axes, theme);
    const points = glide(cloud.points, position);
    const colors = glide(cloud.colors, position, (frame) => stateOf(cloud, frame));
    const density = context.getTransform().a;
    this.image.data.fill(0);
    for (let i = 0; i < count; i++) {
      const [x, y] = axes.pixel(points, i);
      stamp(this.image, x * density, y * density, radius * density, colors, 3 * i);
    }
    this.layer.getContext("2d").putImageData(this.image, 0, 0);
    context.drawImage(this.layer, 0, 0, width / density, height / density);

    if (!cloud.ringed) return;
    const ringed = frameOf(cloud.ringed, Math.round(position));
    context.beginPath();
    for (let i = 0; i < count; i++) {
      if (!ringed[i]) continue;
      const [x, y] = axes.pixel(points, i);
      context.moveTo(x + radius * 1.5, y);
      context.arc(x, y, radius * 1.5, 0, 2 * Math.PI);
    }
    Object.assign(context, { strokeStyle: theme.ink, lineWidth: Math.min(radius / 2.5, 2) });
    context.stroke();
  }
}

function dotRadius(count, axes, theme) {
  const room = Math.sqrt((axes.width * axes.height) / count);
  return Math.min(Math.max(0.75 * Math.sqrt(room), 1.4), theme.size * 0.48);
}

function stamp({ data, width, height }, x, y, radius, colors, at) {
  const reach = radius + 0.5;
  const right = Math.min(x + reach, width);
  const bottom = Math.min(y + reach, height);
  for (let row = Math.max(Math.floor(y - reach), 0); row < bottom; row++) {
    for (let column = Math.max(Math.floor(x - reach), 0); column < right; column++) {
      const dx = column + 0.5 - x;
      const dy = row + 0.5 - y;
      const cover = Math.min(reach - Math.sqrt(dx * dx + dy * dy), 1) * DOT_OPACITY;
      if (cover <= 0) continue;
      const pixel = 4 * (row * width + column);
      const alpha = cover + (data[pixel + 3] / 255) * (1 - cover);
      const part = cover / alpha;
      data[pixel] += (colors[at] - data[pixel]) * part;
      data[pixel + 1] += (colors[at + 1] - data[pixel + 1]) * part;
      data[pixel + 2] += (colors[at + 2] - data[pixel + 2]) * part;
      data[pixel + 3] = alpha * 255;
    }
  }
}

// The index of the point nearest to a pixel, or -1 if none is within reach.
export function nearest(points, axes, [x, y], reach) {
  let found = -1;
  for (let i = 0; i < points.length / 2; i++) {
    const [px, py] = axes.pixel(points, i);
    const apart = Math.hypot(px - x, py - y);
    if (apart < reach) [found, reach] = [i, apart];
  }
  return found;
}
