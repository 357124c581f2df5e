"""The four criteria on data with clusters, and on data without."""

from dataclasses import replace
from functools import cache

import numpy as np

from algorithms import choose_k
from softmeans.charts.axes import span
from softmeans.charts.criteria import criterion_panels, kmeans_partitions
from softmeans.charts.film import Film
from softmeans.charts.partitions import partitions_panel
from softmeans.lessons.lesson import Lesson, Slide, dial, plane

ROWS, K_MAX = 500, 10
SHARED_SCALES = ("Silhouette", "Gap")  # these have no units, so the two rows can be compared
BLOBS = np.array([[0, 0], [4, 0], [2, 3.5]])


@cache
def noise_beside_blobs() -> Film:
    rng = np.random.default_rng(0)
    tables = {
        "Uniform noise": rng.uniform(size=(ROWS, 2)),
        "Three blobs": BLOBS[np.arange(ROWS) % 3] + rng.normal(scale=0.5, size=(ROWS, 2)),
    }
    ks, panels, choices = np.arange(1, K_MAX + 1), [], []
    for title, X in tables.items():
        view, choice = plane(X).bare(), choose_k(X, K_MAX, reference="box")
        picture = partitions_panel(view, kmeans_partitions(view, choice), anchor=2)
        elbow, *others = criterion_panels(choice, ks)
        if choice.picks["elbow"] is None:
            elbow = replace(elbow, title="Elbow: a soft bend")
        panels += [replace(picture, title=title), elbow, *others]
        choices.append(choice)

    for name in SHARED_SCALES:
        pair = [panel.layout["yaxis"] for panel in panels if panel.title.startswith(name)]
        limits = span(np.ravel([yaxis["range"] for yaxis in pair]), 0.05)
        for yaxis in pair:
            yaxis["range"] = limits

    noise, blobs = choices
    captions = [
        f"At K = {k} the silhouette is {a:.2f} on noise and {b:.2f} on the blobs; "
        f"the gap is {c:z.2f} and {d:.2f}.".replace("-", "−")
        for k, a, b, c, d in zip(
            ks, noise.silhouette, blobs.silhouette, noise.gap, blobs.gap, strict=True
        )
    ]
    captions[0] = (
        f"The verdict is {_verdict(noise.k)} on noise, and {_verdict(blobs.k)} on the blobs."
    )
    timeline = dial("K", captions, [f"K = {k}" for k in ks], ("", ""), [0, 1, 2, 3, K_MAX - 1])
    return Film("Noise has an elbow too", panels, ["abcde", "fghij"], timeline)


def _verdict(k: int) -> str:
    return "no clusters" if k == 1 else f"{k} clusters"


NOISE_HAS_AN_ELBOW = Lesson(
    "Noise has an elbow too",
    [
        Slide(
            "k-means will slice anything, so even on noise the inertia bends and the silhouette "
            "peaks. The gap asks the better question: is J lower than the J* of data with no "
            "clusters?",
            r"\mathrm{gap}(K) = \mathbb E\,[\log J^*_K] - \log J_K",
            "gap(K) = E[log J*(K)] − log J(K)",
            noise_beside_blobs,
        )
    ],
)
