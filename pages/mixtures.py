from softmeans.charts.arithmetic.sheet import with_arithmetic
from softmeans.charts.runs import run_film
from softmeans.ui.widgets.arithmetic import arithmetic_control
from softmeans.ui.widgets.controls import k_control
from softmeans.ui.widgets.covariance import covariance_control
from softmeans.ui.widgets.page import open_page
from softmeans.ui.widgets.starts import current_start, show_editable, start_controls
from softmeans.ui.work import films

page = open_page(
    "mixtures",
    lead="Fit clusters that share their rows, by expectation–maximisation (EM).",
)
with page.toolbar:
    k_control(page)
    covariance = covariance_control(page.prepared)
    start_controls()

with page.first_look():
    start = current_start(page)
    run = films.em(page.view, start, covariance)
shown = film = run_film(run)
if (row := arithmetic_control(page, run.centers[-1])) is not None:
    shown = with_arithmetic(film, page.view, films.em_arithmetic(page.view, start, covariance, row))
show_editable(page, shown, [run], start)
page.offer_results("placed_mixture")
page.offer_file(film)
