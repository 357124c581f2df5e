// The player's entry point inside the app.

import { element } from "./dom.js";
import { Player } from "./player.js";

const ABSENCE = 1000; // milliseconds off the page, after which a player is gone for good

const players = new Map(); // by key

// Not awaited at the top level: WebKit would let a second importer in before it had finished.
const loading = new Promise((resolve, onerror) => {
  const src = new URL("plotly.min.js", import.meta.url);
  element("script", "", document.head, { src, onerror, onload: () => resolve(window.Plotly) });
});

// Streamlit calls this again for each film or theme, and may move the player to another parent.
export async function mount({ key, parentElement, data, setStateValue }) {
  const Plotly = await loading;
  if (!parentElement.isConnected) return;
  if (!players.has(key)) players.set(key, new Player(Plotly));
  const player = players.get(key);
  if (player.root.parentElement !== parentElement) player.moveTo(parentElement);
  player.outbox.send = (gestures) => setStateValue("gestures", gestures);
  player.load(data);
}

// An old clean-up can come after a new mount, so only the page itself says who has left.
export function unmount({ key }) {
  setTimeout(() => {
    if (players.get(key)?.root.isConnected !== false) return;
    players.get(key).remove();
    players.delete(key);
  }, ABSENCE);
}

let saved; // Streamlit may deliver one picture twice

export async function save({ id, figure, options }) {
  if (id === saved) return;
  saved = id;
  (await loading).downloadImage(JSON.parse(figure), options);
}
