// Draws the marks of film.py: paths and markers.

import { frameOf, glide, held } from "./payload.js";
import { themedColor } from "./theme.js";

const colorOf = (mark, index, theme) => themedColor(held(mark.colors, index), theme);

export function drawPaths(context, mark, position, axes, theme) {
  const [, paths, vertices] = mark.points.shape;
  const points = mark.glide
    ? glide(mark.points, position)
    : frameOf(mark.points, Math.round(position * mark.rate));
  context.save();
  context.setLineDash(mark.dashed ? [5, 5] : []);
  context.lineWidth = (mark.width * theme.size) / 15;
  for (let path = 0; path < paths; path++) {
    context.beginPath();
    for (let v = 0; v < vertices; v++) context.lineTo(...axes.pixel(points, path * vertices + v));
    context.fillStyle = context.strokeStyle = colorOf(mark, path, theme);
    context.globalAlpha = mark.fill;
    if (mark.fill) context.fill();
    context.globalAlpha = mark.opacity;
    if (mark.opacity) context.stroke();
  }
  context.restore();
}

// `grabbed` is a marker that follows the pointer until Python's answer arrives.
export function drawMarkers(context, mark, position, axes, theme, grabbed) {
  const points = glide(mark.points, position);
  const labels = held(mark.labels, Math.round(position));
  const places = Array.from({ length: mark.points.shape[1] }, (_, i) =>
    mark.drag && grabbed?.index === i ? grabbed.pixel : axes.pixel(points, i),
  );
  const colors = places.map((_, i) => colorOf(mark, i, theme));
  if (mark.trail && !grabbed) {
    places.forEach((place, i) => drawTrail(context, mark, i, position, place, axes, theme));
  }
  const crowded = places.length > 15 || Math.min(axes.width, axes.height) < 240;
  const radius = theme.size * (mark.style === "dot" ? 0.36 : crowded ? 0.6 : 0.82);
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineWidth: 2 });
  places.forEach(([x, y], i) => {
    if (Number.isNaN(x + y)) return;
    if (mark.style === "text") {
      context.font = `600 ${theme.size * 0.87}px ${theme.font}`;
      Object.assign(context, { fillStyle: colors[i], strokeStyle: theme.paper, lineWidth: 4 });
      context.strokeText(labels[i], x, y - theme.size * 0.7);
      context.fillText(labels[i], x, y - theme.size * 0.7);
      return;
    }
    disc(context, x, y, radius + 1.5, theme.paper);
    if (mark.style === "dot") return disc(context, x, y, radius, colors[i]);
    disc(context, x, y, radius, theme.ink);
    disc(context, x, y, radius - 1.5, colors[i]);
    context.font = `700 ${radius * 1.2}px ${theme.font}`;
    context.fillStyle = held(mark.label_colors, i);
    context.fillText(labels[i] ?? "", x, y + 0.5);
  });
  return places;
}

function drawTrail(context, mark, index, position, end, axes, theme) {
  const past = Array.from({ length: Math.floor(position) + 1 }, (_, frame) =>
    axes.pixel(frameOf(mark.points, frame), index),
  );
  context.beginPath();
  [...past, end].forEach((place) => context.lineTo(...place));
  Object.assign(context, { strokeStyle: theme.ink, lineWidth: 1.5 });
  context.stroke();
  past.forEach(([x, y]) => disc(context, x, y, 2.5, theme.ink));
}

function disc(context, x, y, radius, color) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
}
