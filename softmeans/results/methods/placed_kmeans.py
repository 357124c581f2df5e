"""The one run of k-means that the k-means page plays, local minimum and all."""

from dataclasses import replace

from softmeans.results.methods import kmeans

CLUSTERER = replace(
    kmeans.CLUSTERER,
    title="Your k-means run",
    about="The run on the k-means page, from the centres as you left them there.",
    procedure="Lloyd's algorithm was run once, from centres set in the app.",
    settings=("k", "centers"),
)
