"""Gaussian mixtures. Read `gaussians`, `covariance`, `em` and `convergence`; then `collapse`,
`fit`, `starts` and `search` for the best fit.
"""
