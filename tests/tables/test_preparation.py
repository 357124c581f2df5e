import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import RobustScaler, StandardScaler

from softmeans.tables import Recipe, TableError, prepare

NAN = np.nan


@pytest.mark.parametrize(
    ("scaling", "oracle"),
    [
        ("standard", StandardScaler().fit_transform),
        ("robust", RobustScaler().fit_transform),
        ("none", np.asarray),
    ],
)
def test_scaling_agrees_with_scikit_learn(table_of, rng, scaling, oracle):
    table = table_of(a=rng.normal(50, 9, 80), b=rng.integers(0, 1000, 80))
    X = prepare(table, Recipe(("a", "b"), scaling)).X
    np.testing.assert_allclose(X, oracle(table.frame), atol=1e-12)
    assert X.dtype == np.float64
    assert X.flags.c_contiguous


@pytest.mark.parametrize("scaling", ["standard", "robust", "none"])
@pytest.mark.parametrize("values", [[1, 10, 100, 1e4], [0, 0, 3, 900], [-50, 0, 2, 900], [0] * 4])
def test_the_way_back_gives_the_original_units(table_of, scaling, values):
    table = table_of(a=values, b=[4, 3, 1, 7])
    prepared = prepare(table, Recipe(("a", "b"), scaling, log=("a",)))
    np.testing.assert_allclose(prepared.to_original(prepared.X), table.frame, atol=1e-9)
    np.testing.assert_allclose(prepared.from_original(table.frame), prepared.X, atol=1e-9)
    far = np.array([[-1e3, 0], [0.01, 0], [1e6, 0]])
    np.testing.assert_allclose(prepared.to_original(prepared.from_original(far)), far, atol=1e-9)
    assert prepared.logged.tolist() == [True, False]


def test_the_logarithm_is_the_usual_one_for_amounts_and_for_counts(table_of):
    table = table_of(amount=[0.5, 2, 30, 400], count=[0, 1, 1, 70])
    X = prepare(table, Recipe(("amount", "count"), "none", log=("amount", "count"))).X
    np.testing.assert_allclose(X.T, [np.log([0.5, 2, 30, 400]), np.log1p([0, 1, 1, 70])])


@pytest.mark.parametrize("scaling", ["standard", "robust"])
@pytest.mark.parametrize("values", [[7, 7, 7], [0.3, 0.1 + 0.2, 0.3], [0, 0.1 + 0.2 - 0.3, 0]])
def test_a_constant_column_adds_nothing_even_with_rounding_noise(table_of, scaling, values):
    prepared = prepare(table_of(a=[1, 2, 4], b=values), Recipe(("a", "b"), scaling))
    assert not prepared.X[:, 1].any()
    assert prepared.shares == {"a": 1, "b": 0}
    assert "“b”" in prepared.notes[0]


@pytest.mark.parametrize(("factor", "offset"), [(1.6e-19, 0), (1e200, 0), (1, 1.7e9)])
def test_real_differences_survive_any_unit(table_of, factor, offset):
    values = np.array([0, 0.1, 0.2, 3, 3.1, 3.2])
    X = prepare(table_of(a=values, b=values * factor + offset), Recipe(("a", "b"))).X
    np.testing.assert_allclose(X[:, 1], X[:, 0], atol=1e-6)


def test_robust_scaling_copes_with_a_zero_iqr(table_of):
    X = prepare(table_of(a=[0] * 19 + [5000]), Recipe(("a",), "robust")).X
    assert X[0, 0] == 0
    assert 1 < X[-1, 0] < 5


def test_shares_show_which_column_rules(table_of):
    table = table_of(a=[0, 1], b=[0, 3])
    assert prepare(table, Recipe(("a", "b"), "none")).shares == pytest.approx({"a": 0.1, "b": 0.9})
    assert prepare(table, Recipe(("a", "b"))).shares == pytest.approx({"a": 0.5, "b": 0.5})


@pytest.fixture
def gappy(table_of):
    return table_of(a=[1, NAN, 2, NAN, 9], b=[10, 20, np.inf, NAN, 60])


def test_rows_left_out_are_counted_and_given_a_reason(gappy):
    prepared = prepare(gappy, Recipe(("a", "b")))
    assert prepared.rows.tolist() == [0, 4]
    assert prepared.left_out.tolist() == [
        *("", "no value in “a”", "no value in “b”", "no value in any chosen column", "")
    ]
    assert prepared.notes[0].startswith("Left out 3 of 5 rows")


def test_gaps_are_filled_but_a_wholly_empty_row_is_not_made_up(gappy):
    before = gappy.frame.copy()
    prepared = prepare(gappy, Recipe(("a", "b"), "none", missing="median"))
    assert prepared.X.tolist() == [[1, 10], [2, 20], [2, 20], [9, 60]]
    assert "Filled 2 gaps" in prepared.notes[1]
    assert gappy.frame.equals(before)


def test_a_fold_learns_nothing_from_its_test_rows(gappy):
    prepared = prepare(gappy, Recipe(("a", "b"), missing="median"))
    values = prepared.unscaled()
    np.testing.assert_array_equal(values, [[1, 10], [NAN, 20], [2, NAN], [9, 60]])
    np.testing.assert_array_equal(prepared.scale_fold(values, values)[1], prepared.X)
    _, test = prepared.scale_fold(values[:3], np.array([[9, NAN]]))
    assert test.tolist() == [[15, 0]]


def test_text_becomes_indicators_whose_rare_values_are_not_outliers(table_of):
    table = table_of(sex=["f", "f", "m", "f"] * 25, town=["A"] * 60 + ["B"] * 39 + ["C"])
    prepared = prepare(table, Recipe(("sex", "town")))
    assert prepared.names == ("sex = f", "town = A", "town = B", "town = C")
    assert np.linalg.norm(prepared.X[99] - prepared.X[0]) == pytest.approx(2)
    assert list(prepared.shares) == ["sex", "town"]


def test_text_with_many_values_keeps_the_commonest(table_of):
    prepared = prepare(table_of(who=[f"p{i}" for i in range(99)] + ["p50"]), Recipe(("who",)))
    assert len(prepared.names) == 12
    assert prepared.names[0] == "who = p50"
    assert "99 different values" in prepared.notes[0]


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_dates_count_days(table_of, zone):
    when = pd.DatetimeIndex(["1970-01-02 00:00", None, "1970-01-11 12:00"], tz=zone)
    assert prepare(table_of(when=when), Recipe(("when",), "none")).X.tolist() == [[1], [10.5]]


@pytest.mark.parametrize(
    ("recipe", "advice"),
    [
        (Recipe(()), "Choose at least one"),
        (Recipe(("z",)), "no column called “z”"),
        (Recipe(("a", "b")), "Switch off “b”"),
        (Recipe(("a",), "none"), "too large"),
    ],
)
def test_a_dead_end_says_what_to_do(table_of, recipe, advice):
    with pytest.raises(TableError, match=advice):
        prepare(table_of(a=[1, 1e200, NAN], b=[NAN, NAN, 3]), recipe)
