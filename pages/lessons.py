from dataclasses import replace

import streamlit as st

from softmeans.lessons import LESSONS
from softmeans.ui.state.session import change, scene
from softmeans.ui.widgets.binding import bound
from softmeans.ui.widgets.chart import show_run
from softmeans.ui.widgets.page import open_page
from softmeans.ui.widgets.text import plain
from softmeans.ui.work.progress import busy

HINT = "→ or PageDown goes on, a step at a time and then to the next figure."
SLIDES = [
    (number, part)
    for number, lesson in enumerate(LESSONS, start=1)
    for part in range(1, len(lesson.slides) + 1)
]

now = scene()
lesson = LESSONS[now.lesson - 1]
part = min(now.part, len(lesson.slides))
figure, slide = lesson.slides[part - 1], SLIDES.index((now.lesson, part))


def turn(way: int) -> None:
    if 0 <= slide + way < len(SLIDES):
        number, part = SLIDES[slide + way]
        change(lesson=number, part=part)


def turn_back_to_the_end() -> None:
    """So that one press of a clicker undoes one press too many."""
    if slide:
        turn(-1)
        timeline = LESSONS[scene().lesson - 1].slides[scene().part - 1].film().timeline
        assert timeline
        change(step=max(timeline.stops, default=len(timeline.ticks) - 1))


progress = f" ({part} of {len(lesson.slides)})" if len(lesson.slides) > 1 else ""
page = open_page("lessons", f"{now.lesson}. {lesson.claim}{progress}", lead="", names_data=False)
with page.toolbar:
    titles = {number: f"{number}. {each.claim}" for number, each in enumerate(LESSONS, start=1)}
    st.selectbox("Lesson", label_visibility="collapsed", width=400, **bound("lesson", titles))
    st.button("Previous", on_click=turn, args=[-1], disabled=slide == 0)
    st.button("Next", on_click=turn, args=[1], disabled=slide == len(SLIDES) - 1)

words, formula = st.container(key="later-large-lesson").columns(
    [2, 1], vertical_alignment="center", gap="medium"
)
words.markdown(plain(figure.text))
formula.latex(rf"\large {figure.formula}" if now.present else figure.formula)

with busy("Computing the figure…"):
    film = figure.film()
shown = replace(film, hint=f"{film.hint} {HINT}", lead=[figure.text, figure.written])
show_run(
    shown,
    film,
    next=lambda _: turn(1),
    previous=lambda _: turn_back_to_the_end(),
)
page.offer_file(shown)
