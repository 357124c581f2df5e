from dataclasses import replace

from algorithms import KERNEL_ROW_LIMIT
from softmeans.charts.arithmetic.sheet import with_arithmetic
from softmeans.charts.runs import run_film
from softmeans.charts.versus import versus_film
from softmeans.tables import TableError
from softmeans.ui.state.scene import SEEDS
from softmeans.ui.state.session import change, scene
from softmeans.ui.widgets.arithmetic import arithmetic_control
from softmeans.ui.widgets.chart import show, show_run
from softmeans.ui.widgets.controls import (
    choose,
    k_control,
    select,
    width_control,
)
from softmeans.ui.widgets.covariance import covariance_control
from softmeans.ui.widgets.page import open_page
from softmeans.ui.widgets.starts import (
    current_start,
    new_start_button,
    next_starts,
    show_editable,
    start_controls,
)
from softmeans.ui.work import films

METHODS = {"lloyd": "Lloyd's algorithm", "kernel": "Kernel k-means"}
SHOWS = {"run": "One run", "versus": "Beside EM", "restarts": "Restarts"}

page, now = open_page("kmeans"), scene()
with page.toolbar:
    k = k_control(page)
    select(
        "Method",
        "method",
        METHODS,
        "Lloyd's is ordinary k-means, with straight borders. Kernel k-means compares rows with "
        f"each other, so it can follow rings; it takes up to {KERNEL_ROW_LIMIT:,} rows.",
    )
    if now.method == "kernel":
        width_control()
        new_start_button()
    else:
        choose("Show", "show", SHOWS, "EM is the soft cousin of k-means: see the Mixtures page.")
        if now.show == "versus":
            covariance = covariance_control(page.prepared)
        start_controls(stride=films.RESTARTS if now.show == "restarts" else 1)

view = page.view
if now.method == "kernel":
    try:
        film = films.kernel(view, k, now.width, now.seed)
    except TableError as error:
        page.refuse(str(error))
    hint = "It has no centres to drag. It suits shapes such as the Data page's rings."
    show_run(replace(film, hint=hint), film)
    page.offer_results("kernel")
elif now.show == "restarts":
    first, rule = now.seed - now.seed % films.RESTARTS, now.seeding
    seeds = SEEDS[first : first + films.RESTARTS]
    with page.first_look():
        film = films.restarts(view, k, rule, seeds)
    show(
        film,
        pick=lambda picked: change(show="run", start=rule, seed=seeds[picked.panel], placed=()),
        next=lambda _: next_starts(films.RESTARTS),
        previous=lambda _: next_starts(-films.RESTARTS),
    )
else:
    with page.first_look():
        start, beside_em = current_start(page), now.show == "versus"
        runs = films.versus(view, start, covariance) if beside_em else [films.lloyd(view, start)]
    if beside_em:
        shown = film = versus_film(runs)
    else:
        shown = film = run_film(runs[0])
        if (row := arithmetic_control(page, runs[0].centers[-1])) is not None:
            shown = with_arithmetic(film, view, films.lloyd_arithmetic(view, start, row))
        page.offer_results("placed_kmeans")
    show_editable(page, shown, runs, start)
page.offer_file(film)
