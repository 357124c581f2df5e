"""Mixtures. Read `gaussians`, `covariance`, `em`, `collapse`, `fit`, `starts`, `search`."""
