"""The visitor's merges and splits. They belong to one clustering, and come back with it."""

from zlib import crc32

from softmeans.results import Analysis
from softmeans.ui.state.names import rows_key
from softmeans.ui.state.visit import visit

Edit = tuple[int, ...]  # two clusters to merge, or one to split


def edits_of(found: Analysis) -> tuple[Edit, ...]:
    edits = visit().edits
    return tuple(edits.get(_key(found), ())) if edits else ()


def set_edits(found: Analysis, edits: tuple[Edit, ...]) -> None:
    state = visit()
    state.edits[_key(found)] = list(edits)
    state.edits = {key: kept for key, kept in state.edits.items() if kept}
    state.choices.chosen_clusters = []


def _key(found: Analysis) -> str:
    return f"{rows_key(found)}/{found.k}/{crc32(found.labels.tobytes())}"
