// Hands each figure of a saved page to Plotly.

for (const holder of document.querySelectorAll("figure")) {
  const saveAs = (format, icon) => ({
    name: `Save as ${format.toUpperCase()}`,
    icon,
    click: (plot) => Plotly.downloadImage(plot, { format, filename: holder.dataset.name, scale: 2 }),
  });
  const saving = [saveAs("png", Plotly.Icons.camera), saveAs("svg", Plotly.Icons.disk)];
  const config = {
    responsive: true,
    displaylogo: false,
    showSendToCloud: false,
    modeBarButtons: [saving, ["zoom2d", "pan2d", "resetScale2d"]],
  };
  const figure = JSON.parse(holder.querySelector("script").textContent);
  holder.style.height = `${figure.layout.height}px`;
  Plotly.newPlot(holder, { ...figure, config });
}

// Plotly rejects an animation's promise, with no reason, each time that it is paused.
addEventListener("unhandledrejection", (event) => event.reason ?? event.preventDefault());
