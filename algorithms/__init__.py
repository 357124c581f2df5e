"""k-means, Gaussian mixtures and the ways to choose K. Arrays go in; frozen records come out.

To read it as a book: `lloyd`, `seeding`, `relocation`, `kmeans`; then `temperature`,
`soft_kmeans`, `annealing`; then `gaussians`, `covariance`, `em`, `mixture`; then `sweep`,
`silhouette`, `gap`. The loops over rows are in `compiled`.
"""

from algorithms.annealing import anneal
from algorithms.arrays import count_distinct_rows
from algorithms.choosing.choice import KChoice, choose_k
from algorithms.choosing.curves import Curves
from algorithms.choosing.downstream import DownstreamScore, downstream_score
from algorithms.choosing.held_out import HeldOutLikelihood, held_out_likelihood
from algorithms.choosing.noise import NOISE_KINDS, noise_twin
from algorithms.choosing.stability import stability
from algorithms.covariance import COVARIANCES, variance_floor
from algorithms.distances import cluster_means, inertia, nearest_center, pairwise_inertia
from algorithms.em import MixtureStep
from algorithms.gap import GapStatistic, gap_statistic
from algorithms.gaussians import Gaussians, log_density, responsibilities
from algorithms.kernel_kmeans import (
    KERNEL_ROW_LIMIT,
    KernelKMeansFit,
    KernelStep,
    default_kernel_width,
    fit_kernel_kmeans,
)
from algorithms.kmeans import fit_kmeans
from algorithms.lloyd import KMeansFit, LloydStep, replay_labels
from algorithms.mixture import MixtureFit, fit_mixture
from algorithms.numbering import match_clusters, rank_by_size
from algorithms.parallel import Progress
from algorithms.seeding import initial_centers
from algorithms.silhouette import silhouette, silhouettes
from algorithms.soft_kmeans import SoftKMeansFit, SoftStep, fit_soft_kmeans
from algorithms.sweep import KMeansSweep, sweep_kmeans
from algorithms.temperature import critical_variance, soft_assign, uncertainty
from algorithms.warming import warm_up

__all__ = [
    "COVARIANCES",
    "KERNEL_ROW_LIMIT",
    "NOISE_KINDS",
    "Curves",
    "DownstreamScore",
    "GapStatistic",
    "Gaussians",
    "HeldOutLikelihood",
    "KChoice",
    "KMeansFit",
    "KMeansSweep",
    "KernelKMeansFit",
    "KernelStep",
    "LloydStep",
    "MixtureFit",
    "MixtureStep",
    "Progress",
    "SoftKMeansFit",
    "SoftStep",
    "anneal",
    "choose_k",
    "cluster_means",
    "count_distinct_rows",
    "critical_variance",
    "default_kernel_width",
    "downstream_score",
    "fit_kernel_kmeans",
    "fit_kmeans",
    "fit_mixture",
    "fit_soft_kmeans",
    "gap_statistic",
    "held_out_likelihood",
    "inertia",
    "initial_centers",
    "log_density",
    "match_clusters",
    "nearest_center",
    "noise_twin",
    "pairwise_inertia",
    "rank_by_size",
    "replay_labels",
    "responsibilities",
    "silhouette",
    "silhouettes",
    "soft_assign",
    "stability",
    "sweep_kmeans",
    "uncertainty",
    "variance_floor",
    "warm_up",
]
