"""Every number that a lesson states, against values worked out apart from it."""

import re

import numpy as np
import pytest
from scipy.stats import norm

from softmeans.lessons import (
    LESSONS,
    em_steps,
    inertia,
    kernels,
    likelihood,
    noise,
    pairwise,
    softness,
    starts,
)
from softmeans.player.payload import pack


def numbers(text):
    text = text.replace("−", "-").replace("σ²", "")
    return [float(n.replace(",", "")) for n in re.findall(r"-?\d[\d,]*(?:\.\d+)?(?:e-\d+)?", text)]


def curve(panel):
    return np.array(panel.traces[-1]["y"], dtype=float)


@pytest.mark.parametrize("figure", [figure for lesson in LESSONS for figure in lesson.slides])
def test_each_figure_has_something_to_move(figure):
    film = figure.film()
    assert len(set(film.timeline.captions)) > 1 or len(set(film.timeline.ticks)) > 1
    assert list(film.timeline.stops) == sorted(film.timeline.stops)
    assert len(film.panels) == len(set("".join(film.grid)))
    assert pack(film)


def test_the_start_decides_the_end():
    film = starts.three_runs()
    assert film.timeline.captions[-1].endswith("at J = 2, 2 and 1.")
    clouds = [panel.cloud for panel in film.panels]
    assert [c.members[-1, :, 0].tolist() for c in clouds] == [
        [0, 1, 1, 1],
        [1, 1, 1, 0],
        [0, 0, 1, 1],
    ]
    assert [np.flatnonzero(c.ringed[-1]).tolist() for c in clouds] == [[1], [2], []]
    scores = [[text for (text,) in panel.marks[-1].labels[1:]] for panel in film.panels]
    assert [numbers(" ".join(run)) for run in scores] == [[4.43, 2, 2], [4.43, 2, 2], [1, 1, 1]]


def test_the_mean_is_the_best_centre():
    film = inertia.dragged_centre()
    rows, places = film.panels[0].cloud.points[0], film.panels[0].marks[-1].points[:, 0]
    least = ((rows - rows.mean(axis=0)) ** 2).sum()
    for place, caption in zip(places, film.timeline.captions, strict=True):
        score, *rest = numbers(caption)
        assert score == pytest.approx(((rows - place) ** 2).sum(), rel=1e-3)
        base, count, distance = rest or (least, 0, 0)
        assert base == pytest.approx(least, rel=1e-3)
        assert score == pytest.approx(base + count * distance**2, rel=5e-3)
    assert sum("Nowhere else is lower" in caption for caption in film.timeline.captions) == 1


def test_inertia_falls_to_zero_while_bic_turns():
    film = inertia.every_k()
    picture, falling, turning = film.panels
    rows = picture.cloud.points[0]
    for labels, caption in zip(picture.cloud.members[..., 0], film.timeline.captions, strict=True):
        by_hand = sum(rows[labels == j].var(axis=0).sum() * sum(labels == j) for j in set(labels))
        assert numbers(caption)[0] == pytest.approx(by_hand, rel=1e-3, abs=1e-12)
    assert (np.diff(curve(falling)) < 0).all()
    assert curve(falling)[-1] == 0
    assert (turning.title, np.nanargmin(curve(turning))) == ("BIC: lowest at K = 3", 2)
    one_gaussian = rows.size * (np.log(2 * np.pi * rows.var(axis=0).mean()) + 1) + 3 * np.log(36)
    assert numbers(film.timeline.captions[0])[1] == pytest.approx(one_gaussian, rel=1e-3)


def test_both_sides_of_the_identity_agree_at_every_angle():
    film = pairwise.rotation()
    rows, labels = film.panels[0].cloud.points[0], film.panels[0].cloud.members[0, :, 0]
    by_hand = sum(rows[labels == j].var(axis=0).sum() * sum(labels == j) for j in (0, 1))
    for caption in film.timeline.captions:
        assert numbers(caption) == pytest.approx([by_hand, by_hand], rel=1e-4)


def test_stretching_cuts_the_clusters():
    captions = pairwise.stretching().timeline.captions
    assert numbers(captions[0])[0] >= 99
    assert "cuts across" in captions[-1]
    assert numbers(captions[-1])[0] < 60


def test_the_kernels_run_really_moves_rows_into_their_rings():
    film = kernels.one_run()
    cloud = film.panels[0].cloud
    inner = np.linalg.norm(cloud.points[0], axis=1) < 2
    first, *_, last = (
        abs(np.mean(labels == inner) - 0.5) + 0.5 for labels in cloud.members[..., 0]
    )
    assert (first < 0.75, last) == (True, 1)
    moved = np.sum(cloud.members[0] != cloud.members[-1])
    assert f"moved {moved} rows" in film.timeline.captions[-1]


def test_the_start_matters_more_than_the_kernel():
    stated = np.array([numbers(text) for text in kernels.starts_and_widths().timeline.captions])
    found, _, spectral_before, spectral_after = stated.T
    assert (found[0], found[-1], 0 < found.max() < kernels.STARTS) == (0, 0, True)
    assert (spectral_before == 100).all()
    assert spectral_after[0] < 60


def test_the_m_step_is_the_weighted_mean_that_it_writes_out():
    film = em_steps.weighted_mean()
    centres = film.panels[0].marks[-1].points[:, 1, 0]
    for frame in range(2, len(centres), 2):
        *terms, total, mean = numbers(film.timeline.captions[frame])
        weights, rows = np.array(terms[::2]), np.array(terms[1::2])
        by_hand = 1 / (1 + np.exp(((rows - centres[frame - 1]) ** 2 - (rows - 1) ** 2) / 4))
        np.testing.assert_allclose(weights, by_hand, atol=0.0051)
        assert (total, mean) == pytest.approx((by_hand.sum(), centres[frame]), abs=0.0051)
        assert centres[frame] == pytest.approx(by_hand @ rows / by_hand.sum())


def test_each_bound_is_jensens_and_touches_the_likelihood_from_below():
    hill, rows = em_steps.climbing().panels[0], em_steps.ROWS
    for frame, mean in zip(range(1, 10, 2), em_steps.run()[0], strict=False):
        x, bound = hill.marks[0].points[frame, 0].T
        held = 0.5 * norm([1, mean], np.sqrt(2)).pdf(rows)
        held /= held.sum(axis=1, keepdims=True)
        joint = [0.5 * norm([1, moved], np.sqrt(2)).pdf(rows) for moved in x]
        np.testing.assert_allclose(bound, [np.sum(held * np.log(p / held)) for p in joint])
        assert -1e-9 < (curve(hill) - bound).min() < 1e-3
    assert (np.diff(hill.marks[1].points[:, 0, 1]) >= 0).all()


def test_responsibility_is_the_logistic_curve_of_the_formula():
    film = softness.sigmoid()
    first = film.panels[0].marks[0].points[:, 0]
    for frame, variance in enumerate(softness.VARIANCES[:-1]):
        x, height = first[frame].T
        np.testing.assert_allclose(height, 1 / (1 + np.exp(2 * x / variance)), atol=1e-12)
        stated = numbers(film.timeline.captions[frame])[-1]
        assert stated == pytest.approx(100 / (1 + np.exp(-2 / variance)), abs=0.051)
    assert np.abs(first[0, :, 1] - 0.5).max() < 0.02
    assert set(first[-1, :, 1]) == {0, 0.5, 1}


def test_a_tie_never_hardens():
    stated = np.array([numbers(caption) for caption in softness.tie().timeline.captions])
    assert (stated[:, :2] == [33.3, 66.7]).all()
    odds = 2 * np.exp(-0.4 / softness.VARIANCES[:-1])
    np.testing.assert_allclose(stated[:-1, 2], 100 / (1 + odds), atol=0.051)
    assert stated[-1, 2:].tolist() == [100, 0]


def test_the_likelihood_has_no_maximum():
    timeline = likelihood.unbounded().timeline
    pairs = zip(timeline.ticks, timeline.captions, strict=True)
    stated = {numbers(tick)[0]: numbers(caption)[0] for tick, caption in pairs}
    assert [stated[1], stated[0.01], stated[1e-6]] == [-2.337877, 0.890949, 10.09134]


def test_the_floor_levels_the_likelihood_off():
    captions = likelihood.floored().timeline.captions
    assert captions[-1] == captions[-10]
    score, width = numbers(captions[-1])
    by_hand = np.log((1 / width + 1) / 2 * np.exp(-0.5) / 2 / (2 * np.pi))
    assert score == pytest.approx(by_hand, abs=0.01)


def test_noise_has_an_elbow_too():
    film = noise.noise_beside_blobs()
    captions, titles = film.timeline.captions, [panel.title for panel in film.panels]
    assert captions[0] == "The verdict is no clusters on noise, and 3 clusters on the blobs."
    _, on_noise, on_blobs, noise_gap, blobs_gap = np.array([numbers(c) for c in captions[1:]]).T
    assert ((on_noise >= 0.34) & (on_noise <= 0.45)).all()
    assert np.abs(noise_gap).max() < 0.1
    assert on_blobs[1] == pytest.approx(0.76, abs=0.02)
    assert blobs_gap[1] == pytest.approx(1.6, abs=0.1)
    assert titles[6:] == [f"{name}: K = 3" for name in ("Elbow", "Silhouette", "Gap", "BIC")]
