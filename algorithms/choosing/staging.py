"""Progress for work that hands stages of itself to functions which also report."""

from contextlib import AbstractContextManager

from algorithms.parallel import Progress, reporting


def reporting_in_stages(progress: Progress | None) -> AbstractContextManager[Progress]:
    """With no listener, a stage's report would be passed on as a heartbeat to that same stage."""
    return reporting(progress or (lambda fraction: None))
