"""Keeps users' text as text where Streamlit would read Markdown."""

import re

PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds these after undoing escapes: addresses, :emoji:, icons, arrows and dashes.
SHORTHAND = re.compile(r"(?<=www)(?=\.)|(?<=[:@])(?=\S)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)
WORD_JOINER = "\u2060"


def plain(text: str) -> str:
    one_line = " ".join(text.split())
    return PUNCTUATION.sub(r"\\\g<0>", SHORTHAND.sub(WORD_JOINER, one_line))
