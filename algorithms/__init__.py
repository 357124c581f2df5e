"""k-means, Gaussian mixtures and the ways to choose K. Arrays go in; frozen records come out.

To read it as a book: `kmeans`, `soft`, `mixture`, `mixed`, `criteria`, `inference`, `validation`,
`verdict`, `segments`. Each chapter's `__init__.py` gives the order of its files. The loops over
rows are in `engine`.
"""

from algorithms.criteria.curves import Curves
from algorithms.criteria.gap import GapStatistic, gap_statistic
from algorithms.criteria.silhouette import silhouette, silhouettes
from algorithms.criteria.sweep import KMeansSweep, sweep_kmeans
from algorithms.engine.arrays import count_distinct_rows
from algorithms.engine.parallel import Progress
from algorithms.inference.comparison import MixtureComparison, compare_mixtures
from algorithms.inference.intervals import Marginals, bootstrap_interval, bootstrap_mixture
from algorithms.inference.likelihood_ratio import LikelihoodRatio, likelihood_ratio_test
from algorithms.inference.scores import ScoredMixture
from algorithms.kmeans.fit import KMeansFit, LloydStep, replay_labels
from algorithms.kmeans.inertia import cluster_means, inertia, nearest_center, pairwise_inertia
from algorithms.kmeans.kernel_kmeans import (
    KERNEL_ROW_LIMIT,
    KernelKMeansFit,
    KernelStep,
    default_kernel_width,
    fit_kernel_kmeans,
)
from algorithms.kmeans.kernel_space import KernelSpace
from algorithms.kmeans.numbering import adjusted_rand, cross_counts, match_clusters, rank_by_size
from algorithms.kmeans.search import fit_kmeans
from algorithms.kmeans.seeding import initial_centers
from algorithms.mixed.rows import MixedRows
from algorithms.mixture.covariance import COVARIANCE_MODELS, COVARIANCES, MODEL_CODES
from algorithms.mixture.em import MixtureStep
from algorithms.mixture.fit import MixtureFit
from algorithms.mixture.floor import variance_floor
from algorithms.mixture.gaussians import Gaussians, log_density, responsibilities
from algorithms.mixture.search import fit_mixture
from algorithms.segments.reasons import Reasons, reasons_for
from algorithms.segments.recommendation import Candidate, Recommendation, recommend
from algorithms.soft.annealing import anneal
from algorithms.soft.soft_kmeans import SoftKMeansFit, SoftStep, fit_soft_kmeans
from algorithms.soft.temperature import critical_variance, soft_assign, uncertainty
from algorithms.validation.downstream import DownstreamScore, downstream_score
from algorithms.validation.held_out import HeldOutLikelihood, held_out_likelihood
from algorithms.validation.noise_twin import NOISE_KINDS, noise_twin
from algorithms.validation.stability import stability
from algorithms.verdict.choice import KChoice, beside_curves, choose_k
from algorithms.verdict.rule import Verdict, reach_verdict
from algorithms.verdict.segmentation import UNUSUAL, likeliest
from algorithms.warming import warm_up

__all__ = [
    "COVARIANCES",
    "COVARIANCE_MODELS",
    "KERNEL_ROW_LIMIT",
    "MODEL_CODES",
    "NOISE_KINDS",
    "UNUSUAL",
    "Candidate",
    "Curves",
    "DownstreamScore",
    "GapStatistic",
    "Gaussians",
    "HeldOutLikelihood",
    "KChoice",
    "KMeansFit",
    "KMeansSweep",
    "KernelKMeansFit",
    "KernelSpace",
    "KernelStep",
    "LikelihoodRatio",
    "LloydStep",
    "Marginals",
    "MixedRows",
    "MixtureComparison",
    "MixtureFit",
    "MixtureStep",
    "Progress",
    "Reasons",
    "Recommendation",
    "ScoredMixture",
    "SoftKMeansFit",
    "SoftStep",
    "Verdict",
    "adjusted_rand",
    "anneal",
    "beside_curves",
    "bootstrap_interval",
    "bootstrap_mixture",
    "choose_k",
    "cluster_means",
    "compare_mixtures",
    "count_distinct_rows",
    "critical_variance",
    "cross_counts",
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
    "likeliest",
    "likelihood_ratio_test",
    "log_density",
    "match_clusters",
    "nearest_center",
    "noise_twin",
    "pairwise_inertia",
    "rank_by_size",
    "reach_verdict",
    "reasons_for",
    "recommend",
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
