"""A table's verdict, reached once, since every clustering of it is measured against that."""

from weakref import WeakKeyDictionary

from algorithms import Progress, Verdict, reach_verdict
from softmeans.tables import Prepared

_known: WeakKeyDictionary[Prepared, Verdict] = WeakKeyDictionary()


def verdict_on(
    prepared: Prepared, k_max: int | None = None, progress: Progress | None = None
) -> Verdict:
    if prepared not in _known:
        _known[prepared] = reach_verdict(prepared.mixed(), None, progress)
    if k_max and _known[prepared].k > k_max:
        return reach_verdict(prepared.mixed(), k_max, progress)
    return _known[prepared]
