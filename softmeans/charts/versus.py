"""Lloyd and EM from one start, on one timeline."""

from dataclasses import replace

from algorithms import KMeansFit, MixtureFit
from softmeans.charts.em import em_run
from softmeans.charts.film import Film, Timeline
from softmeans.charts.lloyd import lloyd_run
from softmeans.charts.palette import Legend
from softmeans.charts.runs import RunFrames, rounds_shown
from softmeans.charts.view import View


def versus_runs(
    view: View, hard: KMeansFit, soft: MixtureFit, legend: Legend, best: float
) -> list[RunFrames]:
    counts = [(len(hard.steps) + 1) // 2, len(soft.steps)]
    rounds = sorted({*rounds_shown(max(counts)), min(counts) - 1})
    return [lloyd_run(view, hard, legend, best, rounds), em_run(view, soft, legend, rounds)]


def versus_film(runs: list[RunFrames]) -> Film:
    titles = ("Lloyd: each row has one cluster", "EM: each row is shared")
    panels = [replace(run.plot, title=title) for run, title in zip(runs, titles, strict=True)]
    ticks = max((run.ticks for run in runs), key=len)
    captions = [
        "  ·  ".join(
            f"{name}: {_gist(run, frame)}" for name, run in zip(("Lloyd", "EM"), runs, strict=True)
        )
        for frame in range(len(ticks))
    ]
    rounds = [tick.partition(":")[0] for tick in ticks]
    timeline = Timeline(captions, rounds, autoplay=True)
    return Film("Lloyd beside EM", panels, ["ab"], timeline, key=runs[-1].key)


def _gist(run: RunFrames, frame: int) -> str:
    """A caption's first sentence, without the name of the step."""
    caption = run.captions[min(frame, len(run.captions) - 1)]
    return caption.partition(": ")[2].partition(". ")[0].rstrip(".") or caption
