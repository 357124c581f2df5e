"""What a row of data looks like in this table: the yardstick for headers, titles and notes."""

from dataclasses import dataclass
from statistics import median_high

from softmeans.tables.reading.cells import CellKind
from softmeans.tables.reading.grid import Row


@dataclass(frozen=True)
class Profile:
    numeric: list[int]  # the columns that mostly hold numbers
    textual: list[int]  # and those that mostly hold words
    filled: int  # cells in a typical row

    @classmethod
    def of(cls, rows: list[Row]) -> "Profile":
        records = [row for row in rows if CellKind.NUMBER in row.kinds] or rows
        numeric, textual = [], []
        for column, kinds in enumerate(zip(*(row.kinds for row in records), strict=True)):
            numbers, words = kinds.count(CellKind.NUMBER), kinds.count(CellKind.WORD)
            if numbers and numbers >= words:
                numeric.append(column)
            elif 2 * words > len(records):
                textual.append(column)
        return cls(numeric, textual, median_high(len(row.filled) for row in records))

    @property
    def columns(self) -> list[int]:
        return self.numeric + self.textual

    def numbers(self, row: Row) -> list[str]:
        return [row.cells[i] for i in self.numeric if row.kinds[i] is CellKind.NUMBER]

    def words(self, row: Row) -> list[str]:
        """The row's words that stand where numbers belong."""
        return [row.cells[i] for i in self.numeric if row.kinds[i] is CellKind.WORD]

    def is_full(self, row: Row) -> bool:
        return 2 * len(row.filled) > self.filled

    def is_record(self, row: Row) -> bool:
        return self.is_full(row) and len(self.numbers(row)) > len(self.words(row))
