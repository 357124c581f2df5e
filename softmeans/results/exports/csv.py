"""CSV in the dialect that the user's file came in, with nothing a spreadsheet would run.

Arrow's kernels join the cells, since `DataFrame.to_csv` takes 1.5 to 7 times as long.
"""

import codecs
import io

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.types import is_float_dtype, is_integer_dtype, is_object_dtype

from softmeans.results.analysis import Analysis
from softmeans.results.describing.centers import centers_table
from softmeans.results.labelling import Labelled
from softmeans.tables import Table
from softmeans.tables.sources import PASTED

CELLS_AT_A_TIME = 150_000
FORMULA_START = r"^\s*[=+\-@]|^[\t\r]"
# A signed number in any dress, or a lone dash for "missing": these start like formulas too.
HARMLESS = (
    r"^ *(-+|[+-][\p{Sc}\p{Zs}]*[\d.,'’\p{Zs}]+([eE][+-]?\d+)?\p{Zs}*([%\p{Sc}]|\pL{1,3})?) *$"
)


def to_csv(labelled: Labelled) -> bytes:
    return table_csv(labelled.frame, labelled.table)


def centers_csv(analysis: Analysis) -> bytes:
    return table_csv(centers_table(analysis), analysis.prepared.table)


def table_csv(frame: pd.DataFrame, table: Table) -> bytes:
    """In the dialect of `table`."""
    decimal, separator = table.dialect.decimal or ".", table.dialect.separator
    # Runs of spaces cannot hold an empty cell, and a spreadsheet would not split pasted tabs.
    if separator in (None, " ") or (table.name, separator) == (PASTED, "\t"):
        separator = ";" if decimal == "," else ","
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)  # without it Excel assumes a local encoding
    file.write(_lines(pd.DataFrame([frame.columns], dtype="str"), separator, decimal))
    step = max(1, CELLS_AT_A_TIME // frame.shape[1])
    for start in range(0, len(frame), step):
        file.write(_lines(frame.iloc[start : start + step], separator, decimal))
    return file.getvalue()


def _lines(block: pd.DataFrame, separator: str, decimal: str) -> pa.Buffer:
    fields = [_quoted(_text(cells, decimal), separator) for _, cells in block.items()]
    lines = pc.binary_join_element_wise(*fields, separator)
    ended = pc.binary_join_element_wise(lines, "", "\r\n")
    return pc.binary_join(pa.ListArray.from_arrays([0, len(ended)], ended), "")[0].as_buffer()


def _text(cells: pd.Series, decimal: str) -> pa.Array:
    if is_float_dtype(cells) or is_integer_dtype(cells):
        text = _strings(cells)
        return text if decimal == "." else pc.replace_substring(text, ".", decimal)
    if is_object_dtype(cells):  # a workbook's column can mix numbers with anything else
        cells = cells.map(lambda cell: _spelled(cell, decimal), na_action="ignore")
    if not isinstance(cells.dtype, pd.CategoricalDtype) or cells.cat.categories.dtype != "str":
        cells = cells.astype("str")
    return _defused(_strings(cells))


def _spelled(cell: object, decimal: str) -> str:
    text = str(cell)
    return text.removesuffix(".0").replace(".", decimal) if isinstance(cell, float) else text


def _strings(cells: pd.Series) -> pa.Array:
    return pa.chunked_array(pa.array(cells)).combine_chunks().cast(pa.string()).fill_null("")


def _defused(text: pa.Array) -> pa.Array:
    """A leading apostrophe makes a spreadsheet take the cell as text."""
    if _are_plain_numbers(text):
        return text
    formulas = pc.and_not(
        pc.match_substring_regex(text, FORMULA_START), pc.match_substring_regex(text, HARMLESS)
    )
    if not formulas.true_count:
        return text
    return pc.if_else(formulas, pc.binary_join_element_wise("'", text, ""), text)


def _are_plain_numbers(text: pa.Array) -> bool:
    """Ten times as quick to tell as what each cell starts with."""
    if text.buffers()[2].to_pybytes().translate(None, b"0123456789.-eE"):
        return False
    try:
        text.filter(pc.not_equal(text, "")).cast(pa.float64())
    except pa.ArrowInvalid:
        return False
    return True


def _quoted(text: pa.Array, separator: str) -> pa.Array:
    special = f'{separator}"\r\n'
    everything = text.buffers()[2].to_pybytes()
    if not any(mark.encode() in everything for mark in special):
        return text
    needs_quotes = pc.match_substring_regex(text, "|".join(rf"\x{{{ord(c):x}}}" for c in special))
    in_quotes = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
    return pc.if_else(needs_quotes, in_quotes, text)
