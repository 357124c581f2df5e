"""Gaussian mixtures. Read `gaussians`, `covariance`, `em`, `constraints`, `floor` and
`convergence`; then `collapse`, `fit`, `starts` and `search` for the best fit.
"""
