"""Ten claims, each with a figure that `algorithms` computes live."""

from softmeans.lessons import em_steps, inertia, likelihood, noise, pairwise, softness, starts
from softmeans.lessons.lesson import Lesson, Slide

__all__ = ["LESSONS", "Lesson", "Slide"]

LESSONS = (
    starts.THE_START_DECIDES,
    inertia.THE_MEAN_IS_BEST,
    inertia.INERTIA_CANNOT_CHOOSE,
    pairwise.INERTIA_IS_PAIRWISE,
    softness.RESPONSIBILITY_IS_A_SIGMOID,
    softness.A_TIE_NEVER_HARDENS,
    likelihood.NO_MAXIMUM,
    noise.NOISE_HAS_AN_ELBOW,
    em_steps.THE_M_STEP_IS_A_WEIGHTED_MEAN,
    em_steps.EM_NEVER_GOES_DOWN,
)
