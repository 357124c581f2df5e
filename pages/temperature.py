from dataclasses import replace

from softmeans.ui.state.session import change, scene
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.controls import choose, k_control, select
from softmeans.ui.widgets.page import open_page
from softmeans.ui.work import films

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
    pairs = films.center_pairs(page.prepared, k)
    lines = {i: f"{a + 1} and {b + 1}" for i, (a, b) in enumerate(pairs)}
    chosen = select("Line between", "pair", lines, width=130) if len(pairs) > 1 else 0

film = films.temperature(page.view, k, centres == "refitted", pairs[chosen])
show(
    replace(film, hint=f"{HINT} {page.view.note}"),
    identity=film,
    start=scene().heat,
    rest=lambda gesture: change(heat=gesture.frame),
)
page.offer_file(film)
