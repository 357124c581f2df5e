"""The one run of EM that the Mixtures page plays, local maximum and all."""

from dataclasses import replace

from softmeans.results.methods import mixture

CLUSTERER = replace(
    mixture.CLUSTERER,
    title="Your mixture run",
    about="The run on the Mixtures page, from the centres as you left them there.",
    settings=("k", "covariance", "centers"),
    procedure="Parameters were estimated by one run of EM, from centres set in the app.",
    relabel=None,
)
