"""Records from `algorithms` turned into films, and films into Plotly figures."""
