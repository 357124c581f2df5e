"""The loops over rows, compiled by Numba. Each kernel's docstring is its formula.

Kernels check nothing and release the GIL.
"""
