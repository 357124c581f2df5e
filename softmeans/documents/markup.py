"""The pieces of a document. Every text is escaped here."""

from collections.abc import Iterable
from html import escape

import numpy as np
import pandas as pd

from softmeans.charts.figure import plain_figure
from softmeans.charts.film import Film
from softmeans.charts.palette import shade
from softmeans.documents.html_page import embedded, html_page

PAGE_WIDTH, LONGEST_UNWRAPPED = 104, 28  # letters


def document(title: str, *sections: Iterable[str]) -> str:
    """In print, the first section has a page to itself."""
    first, *rest = ("\n".join(section) for section in sections)
    pages = (f"<section>{page}</section>" for page in (tag("h1", title) + first, *rest) if page)
    return html_page(title, f"<article>{''.join(pages)}</article>")


def tag(name: str, text: object) -> str:
    return f"<{name}>{escape(str(text))}</{name}>"


def aside(text: str) -> str:
    return f'<p class="aside">{escape(text)}</p>'


def figure(film: Film) -> str:
    return embedded(film.name, plain_figure(film)) + aside(film.key)


def table(text: pd.DataFrame, lead: int, shades: np.ndarray | None = None) -> str:
    """Cut into tables that fit the page, each of which repeats the `lead` columns."""
    cells = text.astype("str").fillna("")
    lengths = np.array([cells.iloc[:, j].str.len().max() for j in range(text.shape[1])])
    words = [max(map(len, str(heading).split() or [""])) for heading in text.columns]
    widths = np.minimum(np.maximum(lengths, words), LONGEST_UNWRAPPED) + 2
    most = max((PAGE_WIDTH - widths[:lead].sum()) // np.median(widths[lead:]), 1)
    others = np.arange(lead, text.shape[1])
    places = ([*range(lead), *part] for part in np.array_split(others, -(-len(others) // most)))
    shades = np.zeros(text.shape) if shades is None else shades
    return "".join(_one_table(cells.iloc[:, at], lead, shades[:, at]) for at in places)


def _one_table(cells: pd.DataFrame, lead: int, shades: np.ndarray) -> str:
    def line(name: str, texts: Iterable[str], offsets: Iterable[float]) -> str:
        parts = []
        for place, (text, offset) in enumerate(zip(texts, offsets, strict=True)):
            look = ' class="number"' if place >= lead else ""
            look += f' style="background: {shade(offset)}"' if offset else ""
            parts.append(f"<{name}{look}>{escape(text)}</{name}>")
        return f"<tr>{''.join(parts)}</tr>"

    head = line("th", cells.columns, np.zeros(cells.shape[1]))
    body = (line("td", *pair) for pair in zip(cells.to_numpy(), shades, strict=True))
    return f"<table><thead>{head}</thead>{''.join(body)}</table>"
