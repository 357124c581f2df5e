"""`softmeans assign saved file`: a file's rows, put into the clusters of a saved analysis."""

import argparse
from pathlib import Path


def assign(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="softmeans assign",
        description="Put a file's rows into the clusters of a saved analysis, refitting nothing.",
    )
    parser.add_argument("saved", type=Path, help="a .softmeans file")
    parser.add_argument("file", type=Path, help="a table with the same columns")
    parser.add_argument(
        "-o", "--output", type=Path, help="CSV or .xlsx; default: FILE-clusters.csv"
    )
    reading = parser.add_argument_group("to read the file differently from the first")
    reading.add_argument("--sheet")
    reading.add_argument("--encoding", help="such as windows-1251")
    reading.add_argument("--separator")
    reading.add_argument("--header-row", type=int, help="from 1; 0 for none")
    reading.add_argument("--table", type=int, help="which of several in one file or sheet, from 1")
    reading.add_argument("--decimal", choices=[".", ","])
    options = parser.parse_args(arguments)
    output = options.output or Path(f"{options.file.stem}-clusters.csv")
    if output.resolve() in (options.file.resolve(), options.saved.resolve()):
        parser.error(f"the output would overwrite {output}. Choose another with --output.")

    # Imported last, so that help and mistakes are answered at once.
    from softmeans.results import load, to_csv, to_xlsx
    from softmeans.tables import Dialect

    dialect = Dialect(
        **{name: getattr(options, name) for name in vars(Dialect()) if name in options}
    )
    try:
        saved = load(options.saved)
        labelled = saved.score(options.file, dialect)
        output.write_bytes((to_xlsx if output.suffix.lower() == ".xlsx" else to_csv)(labelled))
    except (OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")
    print(saved.headline, labelled.counts.to_string(index=False), *labelled.notes, sep="\n")
    print("Wrote", output)
