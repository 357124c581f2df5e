import numpy as np
import pytest

from algorithms import critical_variance, fit_kmeans, fit_mixture, sweep_kmeans
from softmeans.charts.em import em_run
from softmeans.charts.lloyd import lloyd_run
from softmeans.charts.numerals import shown
from softmeans.charts.palette import Legend
from softmeans.charts.partitions import partitions_panel
from softmeans.charts.runs import MOST_ROUNDS, rounds_shown
from softmeans.charts.temperature import dial_variances, temperature_film
from softmeans.charts.view import make_view
from softmeans.tables import Recipe, generate, prepare


@pytest.fixture(scope="module")
def view():
    return make_view(prepare(generate("blobs", 300, 3, 1.5), Recipe(("x", "y"), "none")))


def test_lloyds_film_rings_the_rows_that_switch_and_ends_on_the_fit(view):
    fit = fit_kmeans(view.rows, 3, init=view.rows[:3])
    run = lloyd_run(view, fit, Legend.plain(3), fit.inertia)
    assert run.plot.cloud.ringed.sum(axis=1)[2:].tolist() == [s.switched for s in fit.steps[1:]]
    assert np.array_equal(run.plot.cloud.members[-1, :, 0], fit.labels)
    assert run.captions[-1].startswith("Done")
    assert lloyd_run(view, fit, Legend.plain(3), fit.inertia / 2).captions[-1].startswith("Stuck")


def test_ems_film_moves_only_on_m_steps_and_recolours_only_on_e_steps(view):
    fit = fit_mixture(view.rows, 3, init=view.rows[:3])
    run = em_run(view, fit, Legend.plain(3))
    states = run.plot.cloud.states
    for frame, tick in enumerate(run.ticks[1:20], start=1):
        assert (run.centers[frame] != run.centers[frame - 1]).any() == tick.endswith("M-step")
        assert (states[frame] != states[frame - 1]) == tick.endswith("E-step")
    assert np.array_equal(run.centers[-1], fit.means)
    assert np.array_equal(run.plot.cloud.members[states[-1], :, 0], fit.labels)


def test_a_long_run_keeps_its_first_rounds_and_its_last():
    rounds = rounds_shown(500)
    assert len(rounds) <= MOST_ROUNDS
    assert (rounds[:20], rounds[-1]) == (list(range(20)), 499)


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_the_dial_runs_from_exactly_hard_to_nearly_uniform_at_any_scale(scale):
    table = generate("blobs", 300, 3)
    table.frame[["x", "y"]] *= scale
    view = make_view(prepare(table, Recipe(("x", "y"), "none")))
    fit, critical = fit_kmeans(view.rows, 3), critical_variance(view.rows)
    variances = dial_variances(fit.inertia / view.rows.size, critical)
    cloud = temperature_film(view, variances, fit.centers, (0, 1), critical).panels[0].cloud
    assert (cloud.shares[0, :, 0] == 100).all()
    assert np.array_equal(cloud.members[0, :, 0], fit.labels)
    assert cloud.shares[-1].max() < 42


def test_most_rows_keep_their_colour_as_k_grows(view):
    partitions = [(fit.labels, fit.centers) for fit in sweep_kmeans(view.rows, 5).fits]
    colors = partitions_panel(view, partitions, anchor=2).cloud.colors
    kept = (colors[1:] == colors[:-1]).all(axis=2).mean(axis=1)
    assert (kept > 0.5).all()
    assert [len(np.unique(state, axis=0)) for state in colors] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (2.0, "2"), (1200, "1,200"), (-3147.74, "−3,147.7"), (2.5e-9, "2.5e−09")],
)
def test_numbers_are_shown_plainly(value, text):
    assert shown(value) == text
