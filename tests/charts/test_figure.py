import numpy as np
import pandas as pd
import pytest

from algorithms import fit_kmeans, fit_mixture
from softmeans import analyse
from softmeans.charts.clusters import picture_film
from softmeans.charts.em import em_run
from softmeans.charts.figure import to_figure
from softmeans.charts.lloyd import lloyd_run
from softmeans.charts.palette import HUES, Legend
from softmeans.charts.runs import run_film
from softmeans.charts.view import make_view, plain_view
from softmeans.lessons import LESSONS, likelihood
from tests.algorithms.cases import three_blobs

X = three_blobs()
VIEW, THREE = plain_view(X, ["x", "y"]), Legend.plain(3)


def legend_of(figure):
    return [trace.name for trace in figure.data if trace.showlegend]


@pytest.mark.parametrize("slide", [slide for lesson in LESSONS for slide in lesson.slides])
def test_each_lesson_becomes_frames_a_slider_and_a_play_button(slide):
    film = slide.film()
    figure, timeline = to_figure(film), film.timeline
    shown = timeline.stops if timeline.kind == "hidden" else range(len(timeline.ticks))
    names = [frame.name for frame in figure.frames]
    assert names == list(map(str, shown))
    assert [step.args[0][0] for step in figure.layout.sliders[0].steps] == names
    assert list(figure.layout.updatemenus[0].buttons[0].args[0]) == names
    assert len({trace.xaxis for trace in figure.data}) == len(film.panels)
    for frame in figure.frames:
        assert len(frame.data) == len(frame.traces)


def test_lloyds_frames_hold_its_centres_cells_and_sentences():
    fit = fit_kmeans(X, 3, init=X[[0, 3, 6]])
    film = run_film(lloyd_run(VIEW, fit, THREE, fit.inertia))
    figure = to_figure(film)
    assert len(figure.frames) == len(fit.steps) + 1
    for frame, step in zip(figure.frames[1:], fit.steps, strict=True):
        (centres,) = (trace for trace in frame.data if trace.text == ("1", "2", "3"))
        np.testing.assert_allclose(np.c_[centres.x, centres.y], step.centers)
        assert len(frame.layout.shapes) == 3
    assert film.timeline.captions[-1] in figure.frames[-1].layout.title.subtitle.text


def test_a_picture_has_its_title_its_legend_and_that_frames_ellipses():
    fit = fit_mixture(X, 3, init=X[[0, 3, 6]])
    figure = to_figure(run_film(em_run(VIEW, fit, THREE)), still=4)
    assert (figure.frames, figure.layout.sliders) == ((), ())
    assert figure.layout.title.text == "<b>EM</b>  ·  Round 2: M-step"
    assert legend_of(figure) == ["Cluster 1", "Cluster 2", "Cluster 3"]
    assert [trace.marker.color for trace in figure.data if trace.showlegend] == list(HUES[:3])
    model = fit.steps[2]
    dashed = [trace for trace in figure.data if trace.line.dash == "5px,5px"]
    for ring, mean, covariance in zip(dashed, model.means, model.covariances, strict=True):
        offsets = np.c_[ring.x, ring.y][:-1] - mean
        np.testing.assert_allclose((offsets @ np.linalg.inv(covariance) * offsets).sum(axis=1), 4)


def test_a_mark_on_a_log_axis_lands_on_its_curve():
    curve, cursor = (t for t in to_figure(likelihood.unbounded(), 20).data if t.xaxis == "x2")
    assert (cursor.x[0], cursor.y[0]) == pytest.approx((curve.x[20], curve.y[20]))
    assert cursor.x[0] == pytest.approx(0.01)


def test_users_text_is_not_markup_in_legends_or_hovers():
    analysis = analyse(pd.DataFrame(X, columns=["<i>a</i>", "%{x}"]), 3).named(["<b>&"])
    figure = to_figure(picture_film(make_view(analysis.prepared), analysis, THREE))
    assert legend_of(figure) == ["1: &lt;b&gt;&amp;", "Cluster 2", "Cluster 3"]
    dots = figure.data[0]
    assert "<br>&lt;i&gt;a&lt;/i&gt;: " in dots.text[0]
    assert dots.hovertext[0] == "<br>&lt;b&gt;&amp;: 100%"
    assert "%{x}" not in dots.hovertemplate
