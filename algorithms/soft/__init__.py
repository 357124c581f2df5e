"""Soft assignment. Read `temperature`, `soft_kmeans`, then `annealing`."""
