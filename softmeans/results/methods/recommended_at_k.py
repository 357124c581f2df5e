"""The user gives K, and the method is chosen for the table."""

from dataclasses import replace

from softmeans.results.methods import recommended

CLUSTERER = replace(
    recommended.CLUSTERER,
    title="Best at your K",
    about="You give K, and the method is chosen for this table.",
    fit=lambda prepared, method, progress: recommended.fit_at(method.k, prepared, method, progress),
    settings=("k",),
)
