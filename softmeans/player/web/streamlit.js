// The player's entry point inside the app.

import { element } from "./dom.js";
import { Player } from "./player.js";

const players = new WeakMap();

const Plotly = await new Promise((resolve, onerror) => {
  const src = new URL("plotly.min.js", import.meta.url);
  element("script", "", document.head, { src, onerror, onload: () => resolve(window.Plotly) });
});

// Streamlit calls this again whenever the film or the theme changes, with no clean-up between.
export function mount({ parentElement, data, setTriggerValue }) {
  if (!players.has(parentElement)) players.set(parentElement, new Player(parentElement, Plotly));
  const player = players.get(parentElement);
  player.send = (gesture) => setTriggerValue("gesture", gesture);
  player.load(data);
}

export function unmount({ parentElement }) {
  players.get(parentElement)?.remove();
  players.delete(parentElement);
}

let saved; // Streamlit may deliver one picture twice

export function save({ id, figure, options }) {
  if (id !== saved) Plotly.downloadImage(JSON.parse(figure), options);
  saved = id;
}
