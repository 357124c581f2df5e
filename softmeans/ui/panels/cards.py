"""Each cluster's size and description, with a box to name it."""

from functools import partial

import streamlit as st

from softmeans.charts.palette import Legend
from softmeans.results import Analysis, describe
from softmeans.tables.wording import counted
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import tie
from softmeans.ui.widgets.text import plain
from softmeans.ui.work.memory import remembered

LONGEST_NAME = 60


def cluster_cards(analysis: Analysis, legend: Legend) -> None:
    all_names, digest, total = visit().choices.names, analysis.digest, len(analysis.fit.labels)

    def typed() -> list[str]:
        return [*all_names.get(digest, ()), *[""] * analysis.k][: analysis.k]

    def rename(j: int, name: str) -> None:
        all_names[digest] = (*typed()[:j], name, *typed()[j + 1 :])

    cards = zip(legend.colors, analysis.sizes, _sentences(analysis), typed(), strict=True)
    for j, (color, size, sentence, name) in enumerate(cards):
        with st.container(gap="xxsmall"):
            row = st.container(horizontal=True, vertical_alignment="center")
            row.markdown(f':color[⬤]{{foreground="{color}"}} **{j + 1}**', width=40)
            row.text_input(
                f"Name of cluster {j + 1}",
                max_chars=LONGEST_NAME,
                placeholder=f"Name cluster {j + 1}",
                label_visibility="collapsed",
                live="30ms",  # so that a download pressed straight after typing has the name
                **tie(f"name/{digest}/{j}", name, partial(rename, j)),
            )
            row.markdown(f"{counted(size, 'row')} · {size / total:.0%}", width=140)
            st.markdown(plain(sentence))


@remembered(2)
def _sentences(analysis: Analysis) -> tuple[str, ...]:
    return describe(analysis)
