"""The record that every source of data produces, and the error that explains a refusal."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True)
class Dialect:
    """How a file was saved. As an argument, None means "work it out"."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # " " stands for any run of spaces
    header_row: int | None = None  # counted from 1; 0 means that there is no header
    decimal: str | None = None
    table: int | None = None  # which of several in one file or sheet, counted from 1
    hidden_rows: bool | None = None  # whether to read those that a workbook hides
    put_back: tuple[int, ...] | None = None  # lines or rows that a guess would leave out


class TableError(ValueError):
    """Data that cannot be used, in words that a non-programmer can act on."""

    def __init__(self, message: str, setting: str | None = None) -> None:
        super().__init__(message)
        self.setting = setting  # the Dialect field whose choice would settle it, if any


@dataclass(frozen=True)
class Details:
    """What else is known of a column."""

    order: tuple[str, ...] | None = None  # the words that its numbers stand for, from 1
    label: str | None = None  # its description in a statistics package
    number_format: str | int | None = None  # in a workbook; a number names a built-in one
    forced: bool = False  # whether its type was chosen against the guess


@dataclass(frozen=True)
class Alternatives:
    """What another `Dialect` could make of the same file."""

    tables: tuple[str, ...] = ()  # a line on each, if there are several
    left_out: tuple[tuple[int, str], ...] = ()  # the place and the beginning of each row
    hidden_rows: int = 0
    legacy_words: tuple[str, ...] = ()  # that depend on the code page, if it is not Unicode


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    digest: str  # of all the bytes and the dialect, so it is safe as a cache key
    frame: pd.DataFrame  # typed: numbers, dates and text, under distinct string names
    original: pd.DataFrame  # the same rows and names, each cell as the file had it
    excluded: dict[str, str] = field(default_factory=dict)  # column -> why it is not a feature
    notes: tuple[str, ...] = ()
    dialect: Dialect = Dialect()
    sheets: tuple[str, ...] = ()
    details: dict[str, Details] = field(default_factory=dict)
    alternatives: Alternatives = Alternatives()

    def details_of(self, name: str) -> Details:
        return self.details.get(name, Details())

    @property
    def features(self) -> list[str]:
        """The columns that are clustered by default."""
        return [name for name in self.frame.columns if name not in self.excluded]
