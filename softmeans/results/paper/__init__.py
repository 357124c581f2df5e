"""What a latent profile paper reports: the table of `fits`, `estimates`, and a `paragraph`."""
