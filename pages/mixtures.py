from softmeans.charts.runs import run_film
from softmeans.ui import reels
from softmeans.ui.controls import covariance_control, k_control
from softmeans.ui.page import open_page
from softmeans.ui.starts import current_start, show_editable, start_controls

page = open_page(
    "mixtures",
    lead="Fit bell-shaped clouds (Gaussians) by expectation–maximisation (EM).",
)
with page.toolbar:
    k = k_control(page)
    covariance = covariance_control(page.prepared)
    start_controls()

start = current_start(page, k)
run = reels.em(page.view, start, covariance)
film = run_film(run)
show_editable(page, film, [run], start)
page.offer_file(film)
