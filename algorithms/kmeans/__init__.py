"""k-means. Read `inertia`, `lloyd` and `fit`; then `seeding`, `descent`, `relocation` and `search`
for the best fit; then `kernel_kmeans`, its `spectral` start, and `kernel_space` for new rows.
"""
