// Building elements. Text always goes in as text, never as markup.

export function element(tag, className, parent, properties = {}) {
  const made = Object.assign(document.createElement(tag), { className }, properties);
  parent?.append(made);
  return made;
}

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  again: "M12 5V2L7 6l5 4V7a6 6 0 1 1-6 6H4a8 8 0 1 0 8-8z",
  back: "M6 6h2v12H6zM18 6v12l-9-6z",
  forward: "M16 6h2v12h-2zM6 6v12l9-6z",
  zoom: "M10 3a7 7 0 1 0 4.2 12.6l5 5 1.4-1.4-5-5A7 7 0 0 0 10 3zm0 2a5 5 0 1 1 0 10 5 5 0 0 1 0-10z",
  camera: "M9 4 7 6H3v14h18V6h-4l-2-2zm3 5a4 4 0 1 1 0 8 4 4 0 0 1 0-8z",
};

export function setIcon(button, icon, text = "") {
  button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  button.append(text);
}

export function iconButton(parent, icon, label, onclick) {
  const button = element("button", "sm-button", parent, { title: label, ariaLabel: label, onclick });
  setIcon(button, icon);
  return button;
}
