"""Each cluster's size and description, with a box to name it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from softmeans.charts.palette import Legend
from softmeans.results import Analysis, describe
from softmeans.tables.wording import counted
from softmeans.ui.state.names import rename
from softmeans.ui.widgets.binding import tie
from softmeans.ui.widgets.text import plain
from softmeans.ui.work.memory import remembered

LONGEST_NAME = 60


def cluster_cards(found: Analysis, names: Sequence[str], legend: Legend) -> None:
    total, typed = len(found.fit.labels), [*names, *[""] * found.k][: found.k]
    cards = zip(legend.colors, found.sizes, _sentences(found), typed, strict=True)
    for j, (color, size, sentence, name) in enumerate(cards):
        with st.container(gap="xxsmall"):
            row = st.container(horizontal=True, vertical_alignment="center")
            row.markdown(f':color[⬤]{{foreground="{color}"}} **{j + 1}**', width=40)
            row.text_input(
                f"Name of cluster {j + 1}",
                max_chars=LONGEST_NAME,
                placeholder=f"Name cluster {j + 1}",
                label_visibility="collapsed",
                disabled=not size,
                live="30ms",  # so that a download pressed straight after typing has the name
                **tie(f"name/{hash(found)}/{j}", name, partial(rename, found, j)),
            )
            row.markdown(f"{counted(size, 'row')} · {size / total:.0%}", width=140)
            st.markdown(plain(sentence))


@remembered(2)
def _sentences(analysis: Analysis) -> tuple[str, ...]:
    return describe(analysis)
