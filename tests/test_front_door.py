import subprocess
import sys
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import softmeans
from algorithms import fit_kernel_kmeans, fit_kmeans, fit_mixture
from benchmarks.stage import ROOT
from softmeans.tables import TableError, load_example

PENGUINS = ROOT / "softmeans" / "tables" / "examples" / "penguins.csv"
UNTIDY = ROOT / "tests" / "data" / "untidy"


def test_it_loads_no_streamlit():
    code = (
        "import sys, softmeans, algorithms; X = [[0.5], [1], [9]];"
        "softmeans.analyse(X, 2); softmeans.animate(algorithms.fit_kmeans(X, 2), X);"
        "sys.exit('streamlit' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("k", [None, 4])
def test_a_path_its_name_and_its_data_frame_give_one_answer(k):
    analysis = softmeans.analyse(PENGUINS, k)
    assert (analysis.k, len(analysis.labels)) == (k or 3, 344)
    for source in str(PENGUINS), pd.read_csv(PENGUINS), pd.read_csv(PENGUINS).convert_dtypes():
        assert_array_equal(softmeans.analyse(source, k).labels, analysis.labels)


def test_a_data_frame_of_any_types_is_read_like_a_file_and_left_unchanged():
    high = np.arange(40) % 4 == 0
    measured = np.random.default_rng(0).normal(size=40) + 20 * high
    frame = pd.DataFrame(
        {
            "customer_id": np.arange(40) * 7 + 1000,
            "single": measured.astype("float32"),
            "written": [f"${value:.2f}" for value in measured + 30],
            "exact": [Decimal(f"{value:.2f}") for value in measured],
            "sparse": pd.arrays.SparseArray(measured),
            "grade": pd.Categorical(np.arange(40) % 3),
            "member": high,
            "joined": [date(2024, 1, 1 + day % 28) for day in range(40)],
            "seen": pd.date_range("2024-01-01", periods=40, tz="UTC"),
            "month": pd.period_range("2024-01", periods=40, freq="M"),
            "mixed": [[1], "a", None, 2.5] * 10,
            "nothing": None,
        }
    ).set_axis(list("ab") * 20)
    before = frame.copy()
    analysis = softmeans.analyse(frame, 2)
    assert analysis.prepared.recipe.columns == ("single", "written", "exact", "sparse")
    assert_array_equal(analysis.labels, high)
    pd.testing.assert_frame_equal(frame, before)


def test_other_rows_are_assigned_from_a_file_or_a_frame():
    analysis = softmeans.analyse(UNTIDY / "clean.csv", 2)
    assert_array_equal(analysis.assign(UNTIDY / "european_excel.csv"), analysis.labels)
    assert analysis.assign(pd.read_csv(UNTIDY / "clean.csv").tail(1)) == analysis.labels[-1]


@pytest.mark.parametrize(
    ("source", "options", "error", "cause"),
    [
        (pd.DataFrame(), {}, TableError, "empty"),
        (UNTIDY / "header_only.csv", {}, TableError, "no data rows"),
        (UNTIDY / "absent.csv", {}, FileNotFoundError, "absent"),
        (PENGUINS, {"k": 0}, ValueError, "at least 1"),
        (PENGUINS, {"k": 400}, ValueError, "342 distinct rows"),
        (PENGUINS, {"method": "magic"}, ValueError, "one of recommended, "),
        (PENGUINS, {"k": 2, "method": "verdict"}, ValueError, "finds K by itself"),
        (np.arange(3001) / 7, {"k": 2, "method": "kernel"}, TableError, "up to 3,000"),
    ],
)
def test_a_refusal_names_its_cause(source, options, error, cause):
    with pytest.raises(error, match=cause):
        softmeans.analyse(source, **options)


@pytest.mark.parametrize("fitter", [fit_kmeans, fit_mixture, fit_kernel_kmeans])
@pytest.mark.parametrize("columns", [1, 2, 4])
def test_an_animation_ends_on_the_fit(fitter, columns):
    X = load_example("iris").frame.iloc[:, :columns]
    fit = fitter(X, 3, init=X.iloc[[0, 60, 120]])
    figure = softmeans.animate(fit, X)
    assert len(figure.frames) == len(figure.layout.sliders[0].steps) > 1
    (dots,) = (trace for trace in figure.frames[-1].data if trace.hovertext)
    assert [int(text.split()[1].rstrip(":")) - 1 for text in dots.hovertext] == fit.labels.tolist()
    assert figure.layout.xaxis.title.text.startswith("Principal" if columns > 2 else X.columns[0])


def test_an_animation_needs_a_fit_and_its_own_rows():
    X = load_example("faithful").frame
    with pytest.raises(ValueError, match="272"):
        softmeans.animate(fit_kmeans(X, 2), X[:10])
    with pytest.raises(ValueError, match="2 columns"):
        softmeans.animate(fit_kmeans(X, 2), X["waiting"])
    with pytest.raises(TypeError, match="fit_kmeans"):
        softmeans.animate(X, X)
