from dataclasses import replace

from softmeans.charts.arithmetic.sheet import with_arithmetic
from softmeans.ui.state.session import change, scene
from softmeans.ui.widgets.arithmetic import PICK, arithmetic_control, row_picking
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.controls import choose, k_control, select
from softmeans.ui.widgets.page import open_page
from softmeans.ui.work import films, fits

HINT = (
    "Drag the slider. A responsibility is a row's share in a cluster; uncertainty runs from "
    "0% (all in one) to 100% (equal shares)."
)

page = open_page("temperature", lead="The variance σ² sets how softly centres share a row.")
with page.toolbar:
    k = k_control(page, least=2)
    centres = choose(
        "Centres",
        "centres",
        {"fixed": "Fixed", "refitted": "Refitted at each σ²"},
        "Fixed centres are those of k-means. Refitted ones merge when hot and split as they cool.",
    )

view, refitted = page.view, centres == "refitted"
with page.first_look():
    pairs = films.center_pairs(page.prepared, k)
    lines = {i: f"{a + 1} and {b + 1}" for i, (a, b) in enumerate(pairs)}
    with page.toolbar:
        chosen = select("Line between", "pair", lines, width=130) if len(pairs) > 1 else 0
    film = films.temperature(view, k, refitted, pairs[chosen])
shown = replace(film, hint=HINT)
if (row := arithmetic_control(page, fits.best_kmeans(page.prepared, k).centers)) is not None:
    worked = films.temperature_arithmetic(view, k, refitted, row)
    shown = with_arithmetic(replace(film, hint=PICK), view, worked)
show(
    shown,
    "main",
    film,
    scene().heat,
    rest=lambda gesture: change(heat=gesture.frame),
    **row_picking(shown),
)
page.offer_file(film)
