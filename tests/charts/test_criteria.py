import numpy as np
from pytest import approx

from algorithms import choose_k
from softmeans.charts.curve_notes import curve_notes
from softmeans.charts.flow import flow_panel
from softmeans.charts.palette import HUES, Legend, translucent


def test_the_notes_read_numbers_off_the_curves():
    choice = choose_k([[0], [1], [2], [100], [102]])
    notes = curve_notes(choice)
    assert notes["elbow"].startswith("0% is left at K = 2")
    assert notes["silhouette"].startswith(f"{choice.silhouette[1]:.2f} at K = 2; next")
    assert set(curve_notes(choose_k([[1], [1]])).values()) == {"Only K = 1 is possible."}


def test_a_ribbon_is_as_thick_as_the_rows_that_it_carries():
    labelings = [np.zeros(10, int), np.repeat([0, 1], [6, 4]), np.repeat([0, 2, 1], [5, 2, 3])]
    panel = flow_panel(labelings, [Legend.plain(k) for k in (1, 2, 3)], np.arange(1, 4))
    (into_third,) = (t for t in panel.traces if t["fillcolor"] == translucent(HUES[2], 0.35))
    x, y = (np.array(into_third[name], float).reshape(2, -1)[:, :-1] for name in "xy")
    assert ((x > 2) & (x < 3)).all()
    assert y[:, -1] - y[:, 0] == approx([0.1, 0.1], abs=1e-3)
