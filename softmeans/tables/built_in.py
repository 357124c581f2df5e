"""Tables that come with the app instead of from a file."""

from dataclasses import dataclass

from softmeans.tables.table import Table


@dataclass(frozen=True, eq=False)
class BuiltInTable(Table):
    """It remembers the call that made it, so an exported script can make it again."""

    maker: str = ""  # a public function of `softmeans.tables`
    arguments: tuple[str | float, ...] = ()
