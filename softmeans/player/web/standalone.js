// The player's entry point inside a saved HTML file.

import { Player } from "./player.js";

for (const holder of document.querySelectorAll("[data-film]")) {
  const packed = Uint8Array.from(atob(holder.dataset.film), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  new Player(holder, window.Plotly).load(await new Response(stream).arrayBuffer());
}
