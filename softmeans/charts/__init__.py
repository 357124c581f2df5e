"""Records from `algorithms` turned into Plotly figures and films for the player."""
