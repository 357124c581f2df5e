"""JSON, JSON Lines and ARFF, which name their own columns."""

import json
import re

import pandas as pd

from softmeans.tables.table import TableError

AROUND_JSON = re.compile(r"(?m)^(?:```\w*|//.*)")  # a comment, or the fence of a pasted one
ARFF_DATE = re.compile(r"(?im)^(\s*@attribute\s+(?:'[^']*'|\S+)\s+)date\b.*$")


def read_json(text: bytes, notes: list[str]) -> pd.DataFrame:
    """Records, in a list, a line each or under one key; lists of cells; or columns by name."""
    try:
        found = _parsed(AROUND_JSON.sub("", text.decode()))
    except (json.JSONDecodeError, RecursionError) as error:
        where = f" on line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise TableError(f"The JSON is broken or cut off{where}. Export it again.") from error
    notes.append("Read as JSON.")
    try:
        return _as_frame(found)
    except (ValueError, TypeError, AttributeError) as error:
        raise TableError("The JSON holds no list of records. Save it as CSV.") from error


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if not error.msg.startswith("Extra data"):
            raise
    return json.loads("[" + re.sub(r"(?<=[\]}])[ \t\r]*(?=\n\s*[\[{])", ",", text) + "]")


def _as_frame(found: object) -> pd.DataFrame:
    if isinstance(found, list):
        if all(isinstance(row, dict) for row in found):
            return pd.json_normalize(found)
        named = bool(found) and all(isinstance(cell, str) for cell in found[0])
        names = found[0] if named else [""] * max(map(len, found))
        return pd.DataFrame(found[named:], columns=names)
    if not isinstance(found, dict):
        raise TypeError(found)
    if {"columns", "data"} <= found.keys():
        return pd.DataFrame(found["data"], columns=found["columns"])
    lists = [
        v for v in found.values() if isinstance(v, list) and v and isinstance(v[0], dict | list)
    ]
    return _as_frame(max(lists, key=len)) if lists else pd.DataFrame(found)


def read_arff(text: bytes, notes: list[str]) -> pd.DataFrame:
    import arff

    try:
        found = arff.loads(ARFF_DATE.sub(r"\1string", text.decode()))  # It knows no dates.
    except (arff.ArffException, ValueError) as error:
        raise TableError(f"The ARFF file cannot be read. {str(error).rstrip('.')}.") from error
    notes.append("Read as ARFF.")
    frame = pd.DataFrame(found["data"], columns=[name for name, _ in found["attributes"]])
    return frame.astype(
        {name: "category" for name, kind in found["attributes"] if isinstance(kind, list)}
    )
