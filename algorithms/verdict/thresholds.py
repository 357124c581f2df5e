"""Every threshold that can change the verdict or the recommendation."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    # Rows and columns
    sample_rows: int = 5000
    repeats_by_chance: float = 0.15  # of the rows; if chance repeats fewer, copies count once
    copied_column: float = 0.9999  # a correlation
    idle_p: float = 0.05  # the chance that any column of a table of noise seems linked or dipped
    many_idle: int = 3
    wide: int = 30  # columns, beyond which principal components stand in
    components_kept: int = 20
    mostly_repeats: float = 0.9  # of a column's values: then the rest are strays, not steps
    resolution: float = 1e-3  # of a column's spread: finer detail is blurred
    outlier_reach: float = 6  # times the step from a typical row's reach to a long one

    # Natural groups
    smallest_group: int = 5  # rows
    background_sparsity: float = 10  # times less dense than the groups that lie in it
    background_apart: float = 4  # sds between two of those
    background_share: float = 0.3  # of the rows, at most
    island_neighbours: int = 7
    island_shore: int = 20  # rows on each side of an empty band, within its own width of it
    hollow: float = 2  # times a row's reach: so far from all its rows lies a ring's middle
    shallowest_valley: float = 0.85  # its floor, as a share of the lower peak
    gap_floor: float = 0.1  # that of two equal Gaussians about five sds apart
    valley_evidence: float = 2  # log-likelihoods, like the next two
    decisive_evidence: float = 6
    faint_evidence: float = -3  # enough between Gaussians that already beat a single cloud
    rare_flag: float = 0.1  # of the rows: a rarer value does not make its column the only split
    rows_to_see_a_valley: int = 30
    rows_to_rule_one_out: int = 100

    # Segments
    ranked_rows: int = 2000
    most_segments: int = 12  # unless there are more natural groups
    handful: int = 10  # rows, or in a small table 3% of them
    least_group_share: float = 0.005
    least_cut_share: float = 0.02
    natural_head_start: float = 0.2  # in silhouette
    ridge: float = 0.05
    noise_weight: float = 1e-3
    noise_extent: float = 3  # times the range of the rows
    kept_whole: float = 0.75  # of the rows: so many must stay with their natural group
    real_borders: float = 0.8  # or else so many of the borders must lie in valleys


THRESHOLDS = Thresholds()
