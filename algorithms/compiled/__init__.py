"""The loops over rows, compiled by Numba. Each kernel's docstring is its formula.

Kernels check nothing and release the GIL. Numba stamps a cached kernel with its own file only,
so a kernel borrows from no file but `lanes` and `tiles`: after editing either of those, delete
this folder's `__pycache__`.
"""
