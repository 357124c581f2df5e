// Dresses a film, which is made for white paper, in the page's own colours and type.

const [INK, PAPER] = ["#0e1322", "#ffffff"]; // as in palette.py

export function readTheme(root) {
  const style = getComputedStyle(root);
  return {
    ink: style.color,
    paper: style.getPropertyValue("--st-background-color").trim(),
    font: style.fontFamily,
    size: parseFloat(style.fontSize),
  };
}

export const themedColor = (color, { ink, paper }) =>
  color === INK ? ink : color === PAPER ? paper : color;

// A copy of a layout or of traces, which Plotly is free to change.
export function themed(value, theme, key = "") {
  if (Array.isArray(value)) return value.map((item) => themed(item, theme, key));
  if (value?.constructor !== Object) return key.endsWith("color") ? themedColor(value, theme) : value;
  const copy = Object.entries(value).map(([name, item]) => [name, themed(item, theme, name)]);
  const type = key === "font" ? { family: theme.font, size: theme.size * 0.82 } : {};
  return { ...Object.fromEntries(copy), ...type };
}
