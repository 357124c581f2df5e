// Saves what the player shows as a PNG: Plotly's axes, the canvas over them, titles and caption.

import { element } from "./dom.js";

const SCALE = 2;
const MARGIN = 16;

export async function savePicture({ Plotly, root, panels, caption, film, theme }) {
  const frame = root.getBoundingClientRect();
  const shown = [caption, ...panels.map((panel) => panel.root)];
  const bottom = Math.max(...shown.map((part) => part.getBoundingClientRect().bottom));
  const canvas = element("canvas", "", null, {
    width: (frame.width + 2 * MARGIN) * SCALE,
    height: (bottom - frame.top + 2 * MARGIN) * SCALE,
  });
  const context = canvas.getContext("2d");
  context.scale(SCALE, SCALE);
  context.translate(MARGIN - frame.left, MARGIN - frame.top);

  // Whatever moves is copied at once, so that a playing film gives one frame throughout.
  const placed = panels.map((panel) => [panel, panel.stage.getBoundingClientRect()]);
  write(context, caption, theme);
  for (const [panel, { x, y, width, height }] of placed) {
    [panel.title, panel.note].forEach((text) => write(context, text, theme));
    context.drawImage(panel.canvas, x, y, width, height);
  }
  context.globalCompositeOperation = "destination-over";
  for (const [panel, { x, y, width, height }] of placed) {
    const axes = new Image();
    axes.src = await Plotly.toImage(panel.plot, { format: "svg", width, height });
    await axes.decode();
    context.drawImage(axes, x, y, width, height);
  }
  context.resetTransform();
  context.fillStyle = theme.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  element("a", "", null, { href: canvas.toDataURL(), download: `${film.name}.png` }).click();
}

// Copies an element's text word by word, each to the place that the browser gave it.
function write(context, source, theme) {
  const { fontWeight, fontSize } = getComputedStyle(source);
  context.font = `${fontWeight} ${fontSize} ${theme.font}`;
  Object.assign(context, { fillStyle: theme.ink, textBaseline: "bottom" });
  const range = new Range();
  for (const { 0: word, index } of source.textContent.matchAll(/[^\s-]+-?|-/g)) {
    range.setStart(source.firstChild, index);
    range.setEnd(source.firstChild, index + word.length);
    const { left, bottom } = range.getBoundingClientRect();
    context.fillText(word, left, bottom);
  }
}
