"""Turn a header's labels into column names that are present, distinct and on one line."""

import re
import unicodedata
from itertools import chain, count

from softmeans.tables.wording import all_quoted

UNNAMED = re.compile(r"Column \d+")
LABEL_WORDS = (  # those that suggest a column of known classes
    "labels?|class|cluster|target|group|category|type|segment|species|variety|cultivar|diagnosis"
    "|outcome"
)
COMMENT_MARK = re.compile(r"^#\s*(?!of\b)(?=[^\W\d])")


def distinct_names(labels: list[str], notes: list[str]) -> list[str]:
    labels = [unicodedata.normalize("NFC", " ".join(label.split())) for label in labels]
    if labels and not any(label.startswith("#") for label in labels[1:]):
        labels[0] = COMMENT_MARK.sub("", labels[0])

    names: dict[str, None] = {}
    taken = set(labels)
    for position, label in enumerate(labels, start=1):
        name = (
            label if label and label not in names else _unused(label or f"Column {position}", taken)
        )
        names[name] = None
        taken.add(name)

    renamed = [name for name, label in zip(names, labels, strict=True) if name != label]
    if renamed and any(labels):
        notes.append(f"Columns with a blank or repeated name are called {all_quoted(renamed)}.")
    return list(names)


def _unused(stem: str, taken: set[str]) -> str:
    candidates = chain([stem], (f"{stem} ({copy})" for copy in count(2)))
    return next(name for name in candidates if name not in taken)
